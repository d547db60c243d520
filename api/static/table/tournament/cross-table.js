// Every result in one table: by opponent in a round robin, and by round in a Swiss, whose field
// is too large for a column each.

import { h } from "../ui/dom.js";
import { gameLink } from "../ui/links.js";
import { nameAtTable } from "../ui/words.js";
import { byPlayer, playersTable, pointsOf } from "./results.js";

const MARKS =
  "+ and − are a walkover won and lost, and … is undecided. A result leads to its game.";

export function crossTable(tournament) {
  const rows = byPlayer(tournament);
  const isSwiss = tournament.format === "swiss";
  const count = isSwiss ? tournament.round : rows.size;
  const cells = new Map([...rows.keys()].map((id) => [id, Array(count).fill(null)]));
  if (!isSwiss) for (const [id, { line }] of rows) cells.get(id)[line - 1] = h("span.muted", "×");

  for (const pairing of tournament.pairings) {
    pairing.players.forEach((id, seat) => {
      const opponent = rows.get(pairing.players[1 - seat]);
      const column = isSwiss ? pairing.round : (opponent ?? rows.get(id)).line;
      cells.get(id)[column - 1] = result(pairing, seat, opponent, isSwiss);
    });
  }

  const titles = Array.from({ length: count }, (_, index) => `${isSwiss ? "R" : ""}${index + 1}`);
  const table = playersTable(
    [...rows.values()],
    ["Pts", ...titles],
    ({ line }) => line,
    ({ player, points }) => [h("b", pointsOf(points)), ...cells.get(player.id)],
  );
  const legend = isSwiss
    ? "Under each result is the opponent's number."
    : "Each column is the opponent with that number, and a bye stands in one's own.";
  return [
    h("div.cross-table", { role: "group", "aria-label": "Cross table", tabindex: 0 }, table),
    h("small", `${legend} ${MARKS}`),
  ];
}

function result(pairing, seat, opponent, showsOpponent) {
  const mark = markOf(pairing, seat);
  if (!opponent) return [mark, h("small", "bye")];
  const title = `${mark} against ${nameAtTable(opponent.player)}, round ${pairing.round}`;
  const href = pairing.game && gameLink(pairing.game);
  return h("a", { href, title }, mark, showsOpponent && h("small", opponent.line));
}

function markOf({ points, reason, void: isVoid }, seat) {
  if (isVoid) return "void";
  if (!points) return "…";
  if (reason === "walkover") return points[seat] ? "+" : "−";
  return pointsOf(points[seat]);
}
