// Under a replay's table: what goes wrong at this move, or how far the review has come.

import { currentPlayer } from "../client/account.js";
import { withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { LOBBY_LINK } from "../ui/links.js";
import { inWords, percent, seatName } from "../ui/words.js";
import { movesInWords } from "./advice.js";
import { positionOf, tally } from "./review.js";

export function commentary(review, game, playhead) {
  const [text, button] =
    review.report.status === "done" ? findings(review, game, playhead) : progress(review);
  return h(
    "section.commentary",
    { "aria-label": "Commentary" },
    h("p", { role: "status" }, text),
    button,
  );
}

function progress({ report: { status, why }, ask }) {
  const button = (label) => h("button", { onclick: ask }, label);
  if (status === "loading") return ["Looking for a review…"];
  if (status === "pending") return ["The game is being reviewed…"];
  if (status === "refused") return [`No review for now. ${why}`, button("Try again")];
  if (status === "failed") {
    return [`This game could not be reviewed. ${why}`, currentPlayer() && button("Try again")];
  }
  if (currentPlayer()) return ["Nobody has asked for a review yet.", button("Review it")];
  const lobby = h("a", { href: LOBBY_LINK }, "the lobby");
  return [["No review yet. Any player can ask for one here: sign in or play in ", lobby, "."]];
}

function findings(review, game, playhead) {
  const [fault, faults] = [review.faultAt(game), review.faults(game.you ?? "all")];
  function onclick() {
    const next = faults.find((each) => positionOf(each) > playhead.at) ?? faults[0];
    playhead.moveTo(positionOf(next));
  }
  const who = game.you === null ? "The players" : h("bdi", seatName(game, game.you));
  const extent = review.report.complete ? "" : " in the part that is reviewed";
  return [
    fault ? verdict(fault, game) : [who, ` made ${tally(faults)}${extent}.`],
    faults.length > 0 && h("button", { "data-repeats": true, onclick }, "Next mistake"),
  ];
}

/** The reason speaks to the player who moved, so with all cards open it says who that is. */
function verdict({ seat, grade, loss, played, played_after, best, best_after, why }, game) {
  const name = () => h("bdi", seatName(game, seat));
  const isOpen = game.you === null;
  const cost = ` (−${percent(loss, 1)}): `;
  return [
    h("b.grade", { class: grade }, inWords(grade), isOpen && [" by ", name()], cost),
    movesInWords([played, ...played_after], game),
    ". ",
    h("b.better", "Better: "),
    movesInWords([best, ...best_after], game),
    ". ",
    isOpen ? ["To ", name(), ": “", withChips(why), "”"] : withChips(why),
  ];
}
