// Players and results, as the standings, the pairings and the cross table all show them.

import { isMe } from "../client/account.js";
import { h } from "../ui/dom.js";
import { linkedName, nameTag, programTag } from "../ui/names.js";

const FRACTIONS = { 0: "", 0.25: "¼", 0.5: "½", 0.75: "¾" };

/** Every score is in halves, and Sonneborn-Berger multiplies two of them. */
export const pointsOf = (points) => `${Math.floor(points) || ""}${FRACTIONS[points % 1]}` || "0";

export const isMine = ({ players }) => players.some(isMe);

/** The standings by players' ids, each with its `line` in them, which unlike a rank is not shared. */
export function byPlayer({ standings }) {
  return new Map(standings.map((row, index) => [row.player.id, { ...row, line: index + 1 }]));
}

export function entrant(player) {
  return h("span.tagged", linkedName(player), player.tag && nameTag(player), programTag(player));
}

/** A table whose first two columns are a number and a player. `cells` gives the rest of a row. */
export function playersTable(rows, titles, number, cells) {
  const head = ["#", "Player", ...titles].map((title) => h("th", { scope: "col" }, title));
  const line = (row) =>
    h(
      "tr",
      {
        "data-key": row.player.id,
        class: [isMe(row.player.id) && "current", row.withdrawn && "muted"],
      },
      h("td", number(row)),
      h("th", { scope: "row" }, entrant(row.player), row.withdrawn && h("small", "withdrawn")),
      cells(row).map((cell) => h("td", cell)),
    );
  return h("table.figures", h("thead", h("tr", head)), h("tbody", rows.map(line)));
}
