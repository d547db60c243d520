// The code that gives another device a token. It is shown only for as long as it may work.

import * as api from "../client/api.js";
import { serverNow } from "../client/request.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { DEVICE_LINK, linkField } from "../ui/links.js";
import { isWayIn } from "./scopes.js";

/** `follow` is to be given the account's tokens whenever they have been read. */
export function deviceCodePanel() {
  const status = h("div.fields", { role: "status" });
  let offer = null;

  async function getCode() {
    const tokens = (await api.tokens()).filter(isWayIn);
    offer = { ...(await api.deviceCode()), tokens };
    patch(
      status,
      h("b.code", offer.code),
      h(
        "small",
        "On the other device, choose “Sign in” and type this, or open the link. Whoever has it gets your account. It works once, for ten minutes or until you get another code.",
      ),
      linkField(`${DEVICE_LINK}/${offer.code}`),
    );
  }

  function follow(tokens) {
    const ending = offer && whyItEnded(offer, tokens.filter(isWayIn));
    if (!ending) return;
    offer = null;
    patch(status, h("p", ending));
  }

  const element = panel(
    "Another device",
    h("p.muted", "There is no password. A code signs you in on a phone or another computer."),
    h("div.buttons", h("button", { onclick: getCode }, "Get a code")),
    status,
  );
  return { element, follow };
}

function whyItEnded(offer, tokens) {
  const missingFrom = (list) => (token) => !list.some(({ id }) => id === token.id);
  const added = tokens.find(missingFrom(offer.tokens));
  if (added) return ["“", h("bdi", added.label), "” now has a token."];
  if (offer.tokens.some(missingFrom(tokens))) return "The code ended when a token was revoked.";
  return Date.parse(offer.expires_at) <= serverNow() && "The code has expired.";
}
