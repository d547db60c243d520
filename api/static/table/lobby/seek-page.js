// Looking for an opponent. Leaving the page withdraws the seek.

import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { joinBySeek } from "../client/seating.js";
import { h } from "../ui/dom.js";
import { messagePage } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, redirect } from "../ui/links.js";
import { variantTitle } from "../ui/words.js";

// Seekers meet only if their rules are the same, so the page offers no choice of them.
const TURN_SECONDS = 60;

export async function seekPage(root, { id: variant, query, signal }) {
  if (!currentPlayer()) return redirect(LOBBY_LINK);
  const programs = query.has("programs");
  const text = [
    `${variantTitle(variant)}, rated, with ${TURN_SECONDS} seconds for each turn. `,
    `It starts as soon as another ${programs ? "person or a program" : "person"} wants the same.`,
  ];
  messagePage(root, "Looking for an opponent", text, [
    h("progress", { "aria-label": "Looking" }),
    h("button", { onclick: () => redirect(LOBBY_LINK) }, "Cancel"),
  ]);

  const withdraw = () => api.withdrawSeek().catch(unlessRefused("unauthorized"));
  signal.addEventListener("abort", withdraw);
  const game = await joinBySeek({ variant, programs, rules: { turn_seconds: TURN_SECONDS } });
  signal.removeEventListener("abort", withdraw);
  redirect(gameLink(game.id), { seek: location.hash });
}
