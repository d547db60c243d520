// Who won each deal, and the bonuses at the end.

import { h } from "../ui/dom.js";
import { focusedAmong, moveTabStop } from "../ui/focus.js";
import { seatName } from "../ui/words.js";

/** Each deal's number is a button, which calls `onChoose` with that result. */
export function resultsTable(game, results, onChoose) {
  const keyOf = ({ deal }) => `deal ${deal}`;
  const tabStop = focusedAmong(results, keyOf) ?? results[0];

  function dealRow(result) {
    const button = {
      "aria-label": `Count of deal ${result.deal}`,
      "data-key": keyOf(result),
      tabindex: result === tabStop ? 0 : -1,
      onclick: () => onChoose(result),
    };
    return row(h("button.link", button, result.deal), who(result.winner), result.points);
  }
  const bonusRow = ({ seat, label, points }) => row("End", [who(seat), h("small", label)], points);
  const who = (seat) => (seat === null ? "Nobody" : h("bdi", seatName(game, seat)));

  const titles = ["Deal", "Won by", "Points"].map((title) => h("th", { scope: "col" }, title));
  const rows = [results.map(dealRow), game.bonuses.map(bonusRow)];
  const table = h("table.figures", h("thead", h("tr", titles)), h("tbody", rows));
  return h(
    "div.results",
    { role: "group", "aria-label": "Results", onkeydown: moveTabStop },
    table,
  );
}

function row(when, who, points) {
  return h("tr", h("td", when), h("th", { scope: "row" }, who), h("td", h("b", points)));
}
