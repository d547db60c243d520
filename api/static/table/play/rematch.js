// The way from a finished game to its rematch.

import { isInvited, rematch } from "../client/seating.js";
import { h } from "../ui/dom.js";
import { gameLink, goTo } from "../ui/links.js";

export function rematchButton({ id, you, seats, rematchGame: next }) {
  const onclick = async () => goTo(gameLink((await rematch(id)).id));
  const canMeet = you !== null && !seats.some(({ player }) => player?.deleted);
  if (!next) return canMeet && h("button.primary", { onclick }, "Rematch");
  if (isInvited(next)) return h("button.primary", { onclick }, "Join the rematch");
  return h("a.button.primary", { href: gameLink(next.id) }, "See the rematch");
}
