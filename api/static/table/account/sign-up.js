// Signing up, which is part of whichever form a newcomer sends first.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { recall, remember } from "../client/storage.js";
import { h } from "../ui/dom.js";
import { codeField, form, nameField } from "../ui/fields.js";
import { messagePage } from "../ui/frame.js";
import { DEVICE_LINK, LOBBY_LINK, redirect } from "../ui/links.js";

/** What a newcomer is asked. It belongs in a `playerForm`, and the next form keeps the answers. */
export function signUpFields(server, signInLink = DEVICE_LINK) {
  if (currentPlayer()) return null;
  const { name, invitation } = recall("sign-up") ?? {};
  const oninput = ({ target }) => keepAnswer(target.name, target.value);
  return h(
    "div.sign-up",
    { oninput },
    nameField(name),
    server.sign_up === "invite" && invitationField(invitation, signInLink),
    h("small", "Your games' signed records are public, and have this name until you delete your account."),
  );
}

const keepAnswer = (name, value) => remember("sign-up", { ...recall("sign-up"), [name]: value });

/** Not `required`: the server's refusal says where to get one, and the browser's would not. */
function invitationField(value, signInLink) {
  return [
    codeField("Invitation", { name: "invitation", value, required: false }),
    h(
      "small",
      "Playing here takes an invitation from whoever runs the server. Anybody can watch. ",
      "If you have an account, ",
      h("a", { href: signInLink }, "sign in with a code"),
      ".",
    ),
  ];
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
  remember("sign-up", null);
}

/** An invitation's link. The code waits in storage for whichever form asks for it. */
export function invitationPage(root, { id: code }) {
  if (currentPlayer()) {
    const text = [
      "This browser plays as ",
      h("bdi", currentPlayer().name),
      ", so it needs no invitation.",
    ];
    return messagePage(root, "You have an account already", text);
  }
  keepAnswer("invitation", code);
  redirect(LOBBY_LINK);
}
