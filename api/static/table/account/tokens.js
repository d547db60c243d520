// The ways into an account: its tokens.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { unlessRefused } from "../client/request.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { field, form, select, textField } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { copyField } from "../ui/links.js";
import { appsPanel } from "./apps.js";
import { deviceCodePanel } from "./device-code.js";
import { SCOPE_LABELS, termsOf } from "./scopes.js";

const DAY_SECONDS = 86_400;
const LIVES = [
  ["", "Never"],
  [DAY_SECONDS, "In a day"],
  [30 * DAY_SECONDS, "In 30 days"],
  [365 * DAY_SECONDS, "In a year"],
];

export function tokenPanels() {
  const [list, secret] = [h("ul.guests"), h("div.fields", { role: "status" })];
  const deviceCode = deviceCodePanel();
  const apps = appsPanel(() => refresh());
  let added = null;

  const refresh = oneAtATime(async () => {
    const tokens = await api.tokens();
    deviceCode.follow(tokens);
    apps.show(tokens.filter((token) => token.client_id));
    patch(
      list,
      tokens.filter((token) => !token.client_id).map((token) => row(token, revoke)),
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
    added = await api.addToken({
      label: values.get("label").trim(),
      scopes: [values.get("scope")],
      expires_in: Number(values.get("life")) || undefined,
    });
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
  const adding = form(
    add,
    label,
    field("It may", select({ name: "scope" }, Object.entries(SCOPE_LABELS), "play")),
    field("It expires", select({ name: "life" }, LIVES, "")),
    h("div.buttons", h("button", "Add")),
  );
  const about = h("p.muted", "Each of your devices and programs has one.");
  const element = [deviceCode.element, apps.element, panel("Tokens", about, list, adding, secret)];
  return { element, refresh };
}

function row(token, revoke) {
  const button = { "aria-label": `Revoke ${token.label}`, onclick: () => revoke(token) };
  return h(
    "li",
    { "data-key": token.id },
    h("span.summary", h("bdi.name", token.label), h("small", termsOf(token))),
    token.current ? h("span.tag", "this browser") : h("button.quiet", button, "Revoke"),
  );
}
