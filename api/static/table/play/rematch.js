// The way from a finished game to its rematch.

import { isInvited, rematch } from "../client/seating.js";
import { h } from "../ui/dom.js";
import { gameLink, goTo } from "../ui/links.js";

export function rematchButton({ id, you, rematchGame: next }) {
  const onclick = async () => goTo(gameLink((await rematch(id)).id));
  if (!next) return you !== null && h("button.primary", { onclick }, "Rematch");
  if (isInvited(next)) return h("button.primary", { onclick }, "Join the rematch");
  return h("a.button.primary", { href: gameLink(next.id) }, "See the rematch");
}
