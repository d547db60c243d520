// Who won each deal.

import { h } from "../ui/dom.js";
import { seatName } from "../ui/words.js";

/** With `onChoose`, each deal's number is a button. */
export function resultsTable(game, results, onChoose) {
  const titles = ["Deal", "Won by", "Points"].map((title) => h("th", { scope: "col" }, title));
  const rows = results.map((result) => {
    const { deal, winner, points } = result;
    const button = { "aria-label": `Count of deal ${deal}`, onclick: () => onChoose(result) };
    return h(
      "tr",
      h("td", onChoose ? h("button.link", button, deal) : deal),
      h("th", { scope: "row" }, winner === null ? "Nobody" : h("bdi", seatName(game, winner))),
      h("td", h("b", points)),
    );
  });
  const table = h("table.figures", h("thead", h("tr", titles)), h("tbody", rows));
  return h("div.results", { tabindex: 0, role: "group", "aria-label": "Results" }, table);
}
