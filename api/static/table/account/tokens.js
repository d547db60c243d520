// The ways into an account: its tokens.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { unlessRefused } from "../client/request.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { form, textField } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { copyField } from "../ui/links.js";
import { dateOf } from "../ui/words.js";
import { deviceCodePanel } from "./device-code.js";

export function tokenPanels() {
  const [list, secret] = [h("ul.guests"), h("div.fields", { role: "status" })];
  const deviceCode = deviceCodePanel();
  let added = null;

  const refresh = oneAtATime(async () => {
    const tokens = await api.tokens();
    deviceCode.follow(tokens);
    patch(
      list,
      tokens.map((token) => row(token, revoke)),
    );
    patch(
      secret,
      tokens.some(({ id }) => id === added?.id) && [
        h("small", "Copy it now. It is shown only this once."),
        copyField("Token", added.token),
      ],
    );
  });

  async function add(values) {
    added = await api.addToken(values.get("label").trim());
    adding.reset();
    await refresh();
  }

  async function revoke({ id, label }) {
    const question = ["Revoke “", h("bdi", label), "”?"];
    if (!(await confirmed(question, "Whatever uses it is signed out at once.", "Revoke"))) return;
    await api.revokeToken(id).catch(unlessRefused("not_found"));
    await refresh();
  }

  const label = textField("Label of a new token", {
    name: "label",
    maxlength: 64,
    autocomplete: "off",
  });
  const adding = form(add, h("div.share", label, h("button", "Add")));
  const about = h("p.muted", "Each device or program has one, and can do all that you can.");
  return { element: [deviceCode.element, panel("Tokens", about, list, adding, secret)], refresh };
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
