// Looking for an opponent, with other ways to a game for a player who is alone.

import { playerForm, signUpFields } from "../account/sign-up.js";
import * as api from "../client/api.js";
import { createGame } from "../client/seating.js";
import { joinBySeek } from "../client/seeking.js";
import { keepFresh } from "../client/visit.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/fields.js";
import { messagePage } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, redirect } from "../ui/links.js";
import { lastChoices } from "./choices.js";
import { seekInWords, seekerList } from "./seekers.js";
import { withDefaults } from "./terms.js";

// Seekers meet only if their terms are the same, so the lobby's button offers no choice of them.
const USUAL_TERMS = { seats: 2, rated: true, rules: { turn_seconds: 60 } };
const REFRESH_MS = 5000;

export async function seekPage(root, { id: variant, query, profile, reopen }) {
  const [variants, server] = await Promise.all([api.variants(), api.server()]);
  const programs = query.has("programs");
  const seek = { ...USUAL_TERMS, ...termsIn(query), variant, programs };
  const terms = [
    seekInWords({ ...seek, rules: withDefaults(seek, variants) }, variants),
    programs && " · a program will do",
  ];
  if (!profile) {
    const signUp = playerForm(reopen, signUpFields(server), h("button.primary", "Play"));
    return messagePage(root, "Find an opponent", terms, signUp);
  }

  async function playBot() {
    const game = await createGame({ variant, seats: ["me", lastChoices(profile).bot] });
    redirect(gameLink(game.id));
  }

  const others = seekerList(variants, h("p", "Nobody else is looking for a game just now."));
  const cancel = h("button", { type: "button", onclick: () => redirect(LOBBY_LINK) }, "Cancel");
  messagePage(root, "Looking for an opponent", terms, [
    h("progress", { "aria-label": "Looking" }),
    h("div.seekers", { role: "status" }, others.element),
    form(playBot, h("div.buttons", cancel, h("button.primary", "Play a bot"))),
  ]);
  others.refresh();
  keepFresh(others.refresh, REFRESH_MS);

  const game = await joinBySeek(seek);
  redirect(gameLink(game.id), { seek: location.hash });
}

function termsIn(query) {
  try {
    return JSON.parse(query.get("terms"));
  } catch {
    throw new Error("The link that brought you here is mistyped, or has been cut short.");
  }
}
