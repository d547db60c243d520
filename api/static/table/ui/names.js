// Players' names, as links to their profiles, and the marks that go with them.

import { h } from "./dom.js";
import { playerLink } from "./links.js";
import { seatName } from "./words.js";

/** It tells equal names apart. The API gives it as `tag` only where it sees the need. */
export const tagOf = (id) => `#${id.slice(0, 6)}`;

export const nameTag = (player) => h("span.name-tag", tagOf(player.id));

/** Where there can be text alone. */
export const withTag = (player) => `${player.name} ${tagOf(player.id)}`;

/** Built-in bots and deleted players have no profile. */
export function linkedName(player, name = player.name) {
  if (!player || player.deleted) return h("bdi.name", name);
  return h("a.name", { href: playerLink(player.id) }, h("bdi", name));
}

export const linkedSeat = (game, { seat, player }) => linkedName(player, seatName(game, seat));

export const programTag = (player) => Boolean(player?.program) && h("span.tag", "program");
