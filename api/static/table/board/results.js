// What each deal added to the totals, and the bonuses at the end.

import { avatar } from "../ui/avatar.js";
import { h } from "../ui/dom.js";
import { focusedAmong, moveTabStop } from "../ui/focus.js";
import { number, seatName } from "../ui/words.js";

// With more seats than this, a column is too narrow for a name.
const NAMED_COLUMNS = 3;

/** Whether nobody but its winner added anything in a deal. */
const isWinnersAlone = ({ winner, added }) =>
  added.every((points, seat) => points === 0 || seat === winner);

/** Each deal's number is a button, which calls `onChoose` with that result. */
export function resultsTable(game, results, onChoose) {
  const keyOf = ({ deal }) => `deal ${deal}`;
  const tabStop = focusedAmong(results, keyOf) ?? results[0];
  const { style, titles, cells } = results.every(isWinnersAlone) ? byWinner(game) : bySeat(game);

  function dealRow(result) {
    const button = {
      "aria-label": `Count of deal ${result.deal}`,
      "data-key": keyOf(result),
      tabindex: result === tabStop ? 0 : -1,
      onclick: () => onChoose(result),
    };
    return h("tr", h("td", h("button.link", button, result.deal)), cells(result));
  }
  function bonusRow({ seat, label, points }) {
    const added = game.seats.map((each) => (each.seat === seat ? points : 0));
    return h("tr", h("td", "End"), cells({ winner: seat, added }, h("small", label)));
  }

  const head = ["Deal", ...titles].map((title) => h("th", { scope: "col" }, title));
  const rows = [results.map(dealRow), game.bonuses.map(bonusRow)];
  return h(
    "div.results",
    { role: "group", "aria-label": "Results", onkeydown: moveTabStop },
    h("table.figures", { class: style }, h("thead", h("tr", head)), h("tbody", rows)),
  );
}

function byWinner(game) {
  const cells = ({ winner, added }, note) => [
    h("th", { scope: "row" }, winner === null ? "Nobody" : h("bdi", seatName(game, winner)), note),
    h("td", h("b", number(added[winner] ?? 0))),
  ];
  return { titles: ["Won by", "Points"], cells };
}

function bySeat(game) {
  function title(seat) {
    const name = seatName(game, seat.seat);
    if (game.seats.length <= NAMED_COLUMNS) return h("bdi", name);
    return h("span", { role: "img", "aria-label": name, title: name }, avatar(seat));
  }
  const cells = ({ winner, added }, note) =>
    added.map((points, seat) =>
      h("td", seat === winner ? [h("b.current", number(points)), note] : number(points)),
    );
  return { style: "by-seat", titles: game.seats.map(title), cells };
}
