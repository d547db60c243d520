// Signing in with a device code or a recovery code. A link fills it in, but never uses it unasked.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { h } from "../ui/dom.js";
import { codeField, form, textField } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { consentLink, DEVICE_LINK, LOBBY_LINK, redirect } from "../ui/links.js";
import { mayLeave, revokeOwnToken } from "./leaving.js";

/** A `query` is that of an app which waits for the player's consent. */
export function devicePage(root, { id: code, query }) {
  const next = query.size ? consentLink(query) : LOBBY_LINK;
  // The code is a secret, so it leaves the address bar and the tab's history.
  history.replaceState(null, "", query.size ? `${DEVICE_LINK}?${query}` : DEVICE_LINK);
  setTitle("Sign in");
  const before = currentPlayer();
  const device = matchMedia("(pointer: coarse)").matches ? "Phone" : "Computer";
  root.replaceChildren(
    topBar(),
    h(
      "main.sheet",
      heading("Sign in"),
      h("p.muted", "On a device where you play already, open Account and choose “Get a code”."),
      h(
        "p.muted",
        "If you have none left, give your recovery code, or ask whoever runs the server for one.",
      ),
      before &&
        h(
          "p",
          "This browser plays as ",
          h("b", h("bdi", before.name)),
          ". Signing in replaces that player.",
        ),
      form(
        (values) => signIn(values, next),
        codeField("Code", { name: "code", value: code }),
        textField("Name of this device", { name: "label", value: device, maxlength: 64 }),
        h("div.buttons", h("a.button", { href: next }, "Cancel"), h("button.primary", "Sign in")),
      ),
    ),
  );
}

async function signIn(values, next) {
  if (currentPlayer() && !(await mayLeave())) return;
  const { player, token } = await api.redeemCode(values.get("code"), values.get("label").trim());
  try {
    if (currentPlayer()) await revokeOwnToken();
  } finally {
    // The code is used up, so the new token has to be kept whatever became of the old one.
    keepPlayer(player, token);
  }
  redirect(next);
}
