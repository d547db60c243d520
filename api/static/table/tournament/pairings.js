// Who meets whom in a round, with what result, and the way to each game.

import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { gameLink } from "../ui/links.js";
import { nameAtTable, withMark } from "../ui/words.js";
import { byPlayer, isMine, pointsOf } from "./results.js";

/** Without a `chosen` round it shows the latest. The player's own table comes first. */
export function roundPairings(tournament, chosen, onChoose) {
  const round = chosen ?? tournament.round;
  const rounds = Array.from({ length: tournament.round }, (_, index) => [index + 1, index + 1]);
  // Choosing the latest round goes back to following the tournament.
  const onchange = ({ target: { value } }) => onChoose(value < tournament.round ? +value : null);
  const tables = tournament.pairings.filter((pairing) => pairing.round === round);
  return [
    field("Round", select({ name: "round", value: round, onchange }, rounds, round)),
    pairingList(
      tournament,
      tables.toSorted((a, b) => isMine(b) - isMine(a)),
    ),
  ];
}

export function pairingList(tournament, pairings) {
  const rows = byPlayer(tournament);
  const named = (id) => {
    const { player } = rows.get(id);
    return h("bdi", withMark(nameAtTable(player), player));
  };

  function item(pairing) {
    const [first, second] = pairing.players.map(named);
    const content = [
      h("span.summary", h("b", first, second && [" v ", second]), h("small", facts(pairing))),
      badge(pairing, tournament),
    ];
    const href = pairing.game && gameLink(pairing.game);
    return h("li", { "data-key": pairing.players.join() }, h("a", { href }, content));
  }
  return h("ul.game-list", pairings.map(item));
}

function facts({ round, reason, margin, void: isVoid }) {
  const how = isVoid ? "voided by the operator" : reason !== "played" && reason;
  return [`Round ${round}`, how, margin && `margin ${Math.abs(margin)}`]
    .filter(Boolean)
    .join(" · ");
}

function badge(pairing, { status }) {
  if (pairing.points) return h("span.badge", pairing.points.map(pointsOf).join("–"));
  if (status === "finished") return h("span.badge", "Not counted");
  return isMine(pairing) ? h("span.badge.urgent", "Your table") : h("span.badge", "Watch");
}
