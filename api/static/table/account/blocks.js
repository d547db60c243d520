// The players whose invitations are refused.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { playerRow } from "../profile/search.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { linkedName, withTag } from "../ui/names.js";

/** Asks first, and gives whether the player is now blocked. */
export async function block(player) {
  const consequence =
    "Their invitations and offers of a rematch are declined, now and until you unblock them. " +
    "You can still meet them when you look for an opponent, or in a tournament.";
  const question = ["Block ", h("bdi", player.name), "?"];
  if (!(await confirmed(question, consequence, "Block"))) return false;
  await api.block(player.id);
  return true;
}

export function blocksPanel() {
  const content = h("div.fields");

  const refresh = oneAtATime(async () => {
    const rows = (await api.blocks()).map(row);
    const about = rows.length
      ? "These players cannot invite you."
      : "Nobody is blocked. To refuse a player's invitations, block them on their profile.";
    patch(content, h("p.muted", about), rows.length > 0 && h("ul.guests.players", rows));
  });

  function row(player) {
    const onclick = () => api.unblock(player.id).then(refresh);
    const button = { "aria-label": `Unblock ${withTag(player)}`, onclick };
    return playerRow(player, linkedName(player), h("button.quiet", button, "Unblock"));
  }

  return { element: panel("Blocked players", content), refresh };
}
