// Beside a replay: the chances, each seat's play and luck, and the list of mistakes.

import { swatch } from "../replay/scores.js";
import { h } from "../ui/dom.js";
import { focusedAmong, moveTabStop } from "../ui/focus.js";
import { panel } from "../ui/frame.js";
import { inWords, percent, seatName } from "../ui/words.js";
import { chancesChart } from "./chances-chart.js";
import { positionOf, tally } from "./review.js";

const ORDINARY_LUCK = 0.8;

/** `goTo` is called with the position of what is clicked. */
export function reviewPanel(review, game, playhead, goTo) {
  const { status, complete, chances, seats } = review.report;
  if (status !== "done") return null;
  const mistakes = review.faults(playhead.seat);
  return panel(
    "Review",
    !complete && h("p.muted", "This game is so long that only its first part is reviewed."),
    h(
      "figure",
      h("figcaption.muted", "Chance of winning, and mistakes"),
      chancesChart(game, chances, mistakes, playhead, goTo),
    ),
    seats.map((seat) => summary(game, seat, playhead)),
    h("p.muted", "Luck counts only the hands as dealt, and not the cards drawn later."),
    mistakes.length > 0 && [
      h("p", `${tally(mistakes)}:`),
      mistakesTable(game, mistakes, playhead, goTo),
    ],
  );
}

function summary(game, { seat, mean_loss, grades, luck }, playhead) {
  const hasLine = ["all", seat].includes(playhead.seat);
  const play = Object.values(grades).some(Boolean)
    ? `Gave away ${percent(mean_loss, 1)} of the chance of winning in an average decision.`
    : "Made no decisions.";
  return h(
    "div",
    h("div.tagged", hasLine && swatch(seat), h("bdi.name", seatName(game, seat))),
    h("p.muted", play, " ", luckInWords(luck)),
  );
}

function luckInWords(luck) {
  const [word, others] = luck < 0.5 ? ["Unlucky", "better"] : ["Lucky", "worse"];
  const share = Math.max(luck, 1 - luck);
  const figure = share > 0.99 ? "over 99%" : percent(share);
  const kind = share < ORDINARY_LUCK ? "Ordinary" : word;
  return `${kind} cards: ${figure} of fair shuffles deal ${others} hands.`;
}

function mistakesTable(game, mistakes, playhead, goTo) {
  const keyOf = ({ seq }) => `mistake ${seq}`;
  const tabStop = focusedAmong(mistakes, keyOf) ?? mistakes[0];

  function row(mistake) {
    const at = positionOf(mistake);
    const button = {
      "data-key": keyOf(mistake),
      tabindex: mistake === tabStop ? 0 : -1,
      onclick: () => goTo(at),
    };
    return h(
      "tr.fault",
      { class: at === playhead.at && "current" },
      h("td", playhead.dealStarts.filter((seq) => seq <= at).length),
      h("th", { scope: "row" }, h("bdi", seatName(game, mistake.seat))),
      h("td", h("button.link", button, `${inWords(mistake.grade)}, −${percent(mistake.loss, 1)}`)),
    );
  }

  const titles = ["Deal", "By", "Cost"].map((title) => h("th", { scope: "col" }, title));
  return h(
    "div.results",
    { role: "group", "aria-label": "Mistakes", onkeydown: moveTabStop },
    h("table.figures", h("thead", h("tr", titles)), h("tbody", mistakes.map(row))),
  );
}
