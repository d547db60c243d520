// A game's review, as far as the server has made it.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { pause } from "../client/visit.js";
import { listOf } from "../ui/words.js";

const [FIRST_PAUSE_MS, MAX_PAUSE_MS] = [500, 5000];
const GRADES = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };
const STATUS_BY_REFUSAL = { not_found: "missing", rate_limited: "refused" };

/** The position in which a decision was made. */
export const positionOf = ({ seq }) => seq - 1;

/** Such as "1 blunder and 5 inaccuracies". */
export function tally(faults) {
  const counts = Object.entries(GRADES).map(([grade, several]) => {
    const { length } = faults.filter((fault) => fault.grade === grade);
    return length > 0 && `${length} ${length === 1 ? grade : several}`;
  });
  return listOf(counts.filter(Boolean)) || "no mistakes";
}

export class Review {
  /** From the API. Its `status` may also be `loading`, `missing`, or `refused` with `why`. */
  report = { status: "loading" };
  #id;
  #redraw;

  constructor(id, redraw) {
    this.#id = id;
    this.#redraw = redraw;
  }

  /** Shows the review if somebody has asked for it. */
  find = () => this.#follow(api.review);
  ask = oneAtATime(() => this.#follow(api.requestReview));

  /** The inaccuracies, mistakes and blunders of a seat, or of `all`. */
  faults(seat) {
    const { decisions = [] } = this.report;
    return decisions.filter((each) => each.grade !== "good" && [each.seat, "all"].includes(seat));
  }

  /** What is about to go wrong in a view of the game, if anything. */
  faultAt({ version, you }) {
    return this.faults(you ?? "all").find((fault) => positionOf(fault) === version);
  }

  async #follow(send) {
    await this.#load(send);
    for (let ms = FIRST_PAUSE_MS; this.report.status === "pending"; ms *= 1.5) {
      await pause(Math.min(ms, MAX_PAUSE_MS));
      await this.#load(api.review);
    }
  }

  async #load(send) {
    this.report = await send(this.#id).catch((error) => {
      const status = STATUS_BY_REFUSAL[error.code];
      return status ? { status, why: error.message } : Promise.reject(error);
    });
    this.#redraw();
  }
}
