// The standings, and what their tie-breaks mean.

import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { playersTable, pointsOf } from "./results.js";

const STRENGTH = {
  swiss: ["Buch.", "Buchholz", "the points of everybody with whom you were paired"],
  round_robin: [
    "S-B",
    "Sonneborn-Berger",
    "the points of those whom you beat, and half the points of those with whom you drew",
  ],
};

export function standings({ format, standings }) {
  const [short, name, meaning] = STRENGTH[format];
  const titles = [
    h("abbr", { title: "Points" }, "Pts"),
    h("abbr", { title: name }, short),
    "Margin",
  ];
  const cells = ({ points, tie_breaks: [strength, margin] }) => [
    h("b", pointsOf(points)),
    pointsOf(strength),
    signed(margin),
  ];
  return [
    playersTable(standings, titles, ({ rank }) => rank, cells),
    h(
      "small",
      "A win, a walkover and a bye give 1 point, and a draw gives ½. Ties are broken by ",
      [h("b", name), `: ${meaning}. Then comes the `, h("b", "margin")],
      ": by how many game points you did better than your opponents. If that is equal too, ",
      "the rank is shared.",
    ),
  ];
}

/** Before the first round there is nothing to rank. */
export function entrants({ standings }) {
  if (standings.length === 0) return h("p.muted", "Nobody has entered.");
  return playersTable(
    standings,
    [],
    (row) => standings.indexOf(row) + 1,
    () => [],
  );
}
