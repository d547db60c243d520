// Signing in with a code from another device. A link fills the code in, but never uses it unasked.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { h } from "../ui/dom.js";
import { codeField, form, textField } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { DEVICE_LINK, LOBBY_LINK, redirect } from "../ui/links.js";
import { mayLeave, revokeOwnToken } from "./leaving.js";

export function devicePage(root, { id: code }) {
  // The code is a secret, so it leaves the address bar and the tab's history.
  history.replaceState(null, "", DEVICE_LINK);
  setTitle("Sign in");
  const before = currentPlayer();
  const device = matchMedia("(pointer: coarse)").matches ? "Phone" : "Computer";
  root.replaceChildren(
    topBar(),
    h(
      "main.sheet",
      heading("Sign in"),
      h("p.muted", "On a device where you play already, open Account and choose “Get a code”."),
      before &&
        h(
          "p",
          "This browser plays as ",
          h("b", h("bdi", before.name)),
          ". Signing in replaces that player.",
        ),
      form(
        signIn,
        codeField("Code", { name: "code", value: code }),
        textField("Name of this device", { name: "label", value: device, maxlength: 64 }),
        h(
          "div.buttons",
          h("a.button", { href: LOBBY_LINK }, "Cancel"),
          h("button.primary", "Sign in"),
        ),
      ),
    ),
  );
}

async function signIn(values) {
  if (currentPlayer() && !(await mayLeave())) return;
  const { player, token } = await api.redeemCode(values.get("code"), values.get("label").trim());
  try {
    if (currentPlayer()) await revokeOwnToken();
  } finally {
    // The code is used up, so the new token has to be kept whatever became of the old one.
    keepPlayer(player, token);
  }
  redirect(LOBBY_LINK);
}
