// The address to which the server sends the player's notices.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { unlessRefused } from "../client/request.js";
import { h, patch } from "../ui/dom.js";
import { form, textField } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { copyField } from "../ui/links.js";
import { plural } from "../ui/words.js";

export function webhookPanel() {
  const status = h("div.fields", { role: "status" });
  let secret = null;

  const refresh = oneAtATime(async () => {
    const webhook = await api.webhook().catch(unlessRefused("not_found"));
    patch(
      status,
      webhook && [
        h("div.share", standing(webhook), h("button.quiet", { onclick: remove }, "Remove")),
        secret && [
          h("small", "Requests are signed with this secret. It is shown only this once."),
          copyField("Secret", secret),
        ],
      ],
    );
  });

  async function set(values) {
    ({ secret } = await api.setWebhook(values.get("url")));
    await refresh();
  }

  async function remove() {
    await api.removeWebhook();
    await refresh();
  }

  const url = textField("URL", { name: "url", type: "url" });
  const element = panel(
    "Webhook",
    h("p.muted", "The server can tell a program of yours about invitations, turns and results."),
    form(set, h("div.share", url, h("button", "Set"))),
    status,
  );
  return { element, refresh };
}

function standing({ url, enabled, waiting, error, delivered_at }) {
  const facts = [
    !enabled && "Switched off. Set it again to resume.",
    error
      ? `The last attempt failed: ${error}`
      : delivered_at
        ? "The last notice arrived."
        : "Nothing has been delivered yet.",
    waiting > 0 && `${plural(waiting, "notice")} waiting.`,
  ];
  return h(
    "span.summary",
    h("b", url),
    facts.filter(Boolean).map((fact) => h("small", fact)),
  );
}
