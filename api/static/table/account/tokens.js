// The ways into an account: its tokens, and a code that gives another device one.

import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { form, textField } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { DEVICE_LINK, copyField, linkField } from "../ui/links.js";
import { dateOf } from "../ui/words.js";

export async function tokenPanels() {
  const [list, offer, secret] = [
    h("ul.guests"),
    h("div.fields", { role: "status" }),
    h("div.fields", { role: "status" }),
  ];
  const refresh = async () =>
    patch(
      list,
      (await api.tokens()).map((token) => row(token, revoke)),
    );

  async function offerCode() {
    const { code } = await api.deviceCode();
    patch(
      offer,
      h("b.code", code),
      h(
        "small",
        "On the other device, choose “Sign in” and type this, or open the link. It works once, for ten minutes, and whoever has it gets your account.",
      ),
      linkField(`${DEVICE_LINK}/${code}`),
    );
  }

  async function add(values) {
    const { token } = await api.addToken(values.get("label").trim());
    patch(
      secret,
      h("small", "Copy it now. It is shown only this once."),
      copyField("Token", token),
    );
    adding.reset();
    await refresh();
  }

  async function revoke({ id, label }) {
    const question = ["Revoke “", h("bdi", label), "”?"];
    if (!(await confirmed(question, "Whatever uses it is signed out at once.", "Revoke"))) return;
    await api.revokeToken(id).catch(unlessRefused("not_found"));
    // Revoking ends the code too, and the secret on the screen may be this token's.
    patch(offer);
    patch(secret);
    await refresh();
  }

  const label = textField("Label of a new token", {
    name: "label",
    maxlength: 64,
    autocomplete: "off",
  });
  const adding = form(add, h("div.share", label, h("button", "Add")));
  await refresh();
  return [
    panel(
      "Another device",
      h(
        "p.muted",
        "There is no password. A second device is also your way back in if this browser loses its data.",
      ),
      h("div.buttons", h("button", { onclick: offerCode }, "Get a code")),
      offer,
    ),
    panel(
      "Tokens",
      h("p.muted", "Each device or program has one, and can do all that you can."),
      list,
      adding,
      secret,
    ),
  ];
}

function row(token, revoke) {
  const button = { "aria-label": `Revoke ${token.label}`, onclick: () => revoke(token) };
  return h(
    "li",
    { "data-key": token.id },
    h("span.summary", h("bdi.name", token.label), h("small", dateOf(token.created_at))),
    token.current ? h("span.tag", "this browser") : h("button.quiet", button, "Revoke"),
  );
}
