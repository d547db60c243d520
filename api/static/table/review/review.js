// A game's review, as far as the server has made it.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { pause } from "../client/visit.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 5000];
const STATUS_BY_REFUSAL = { not_found: "missing", rate_limited: "refused" };

/** The position in which a decision was made. */
export const positionOf = ({ seq }) => seq - 1;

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

  /** The mistakes and blunders of a seat, or of `all`. */
  mistakes(seat) {
    return this.#faults(seat).filter(({ grade }) => grade !== "inaccuracy");
  }

  /** What is about to go wrong in a view of the game, if anything. */
  faultAt({ version, you }) {
    return this.#faults(you ?? "all").find((fault) => positionOf(fault) === version);
  }

  #faults(seat) {
    const { decisions = [] } = this.report;
    return decisions.filter((each) => each.grade !== "good" && [each.seat, "all"].includes(seat));
  }

  async #follow(send) {
    await this.#load(send);
    for (let ms = FIRST_PAUSE_MS; this.report.status === "pending"; ms *= 1.5) {
      await pause(Math.min(ms, LONGEST_PAUSE_MS));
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
