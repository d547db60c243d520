// Signing up, which is part of whichever form a newcomer sends first.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { recall, remember } from "../client/storage.js";
import { h } from "../ui/dom.js";
import { codeField, form, nameField } from "../ui/fields.js";
import { messagePage } from "../ui/frame.js";
import { LOBBY_LINK, redirect } from "../ui/links.js";

/** What a newcomer is asked. It belongs in a `playerForm`. */
export function signUpFields(server) {
  if (currentPlayer()) return null;
  return h(
    "div.sign-up",
    nameField(),
    server.sign_up === "invite" && codeField("Invitation", "invitation", recall("invitation")),
    h("small", "Your games' signed records are public, and keep this name for ever."),
  );
}

/** A form that signs a newcomer up and then calls `action`. */
export function playerForm(action, ...content) {
  return form(async (values) => {
    if (!currentPlayer()) await signUp(Object.fromEntries(values));
    await action(values);
  }, content);
}

async function signUp({ name, invitation }) {
  const player = await api.createPlayer(name.trim(), invitation);
  keepPlayer(player, player.token);
  remember("invitation", null);
}

/** An invitation's link. The code waits in storage for whichever form asks for it. */
export function invitationPage(root, { id: code }) {
  if (currentPlayer()) {
    const text = [
      "This browser plays as ",
      h("bdi", currentPlayer().name),
      ". The invitation has not been used.",
    ];
    return messagePage(root, "You have an account already", text);
  }
  remember("invitation", code);
  redirect(LOBBY_LINK);
}
