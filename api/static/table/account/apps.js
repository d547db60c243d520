// The apps that the player has let in. One has a token for each time that it was signed in to.

import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { termsOf } from "./scopes.js";

export function appsPanel(onChange) {
  const [about, list] = [h("p.muted"), h("ul.guests")];

  async function revoke(origin) {
    const question = ["Revoke ", h("span.origin", origin), "?"];
    if (!(await confirmed(question, "It is signed out at once, on every device.", "Revoke")))
      return;
    const tokens = (await api.tokens()).filter((each) => each.client_id && each.label === origin);
    await Promise.all(
      tokens.map(({ id }) => api.revokeToken(id).catch(unlessRefused("not_found"))),
    );
    await onChange();
  }

  function row(origin, tokens) {
    const own = tokens.filter(({ label }) => label === origin);
    const terms = termsOf({
      scopes: own.flatMap(({ scopes }) => scopes),
      created_at: own[0].created_at,
      expires_at: own.at(-1).expires_at,
    });
    const button = { "aria-label": `Revoke ${origin}`, onclick: () => revoke(origin) };
    return h(
      "li",
      { "data-key": origin },
      h("span.summary", h("b.origin", origin), h("small", terms)),
      h("button.quiet", button, "Revoke"),
    );
  }

  function show(tokens) {
    const origins = [...new Set(tokens.map(({ label }) => label))];
    patch(about, `${origins.length ? "These apps use" : "No app uses"} “Sign in with Rommi”.`);
    patch(
      list,
      origins.map((origin) => row(origin, tokens)),
    );
    list.hidden = origins.length === 0;
  }

  return { element: panel("Apps", about, list), show };
}
