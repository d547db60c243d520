// What every page says once the server has refused this browser's token.

import { dismissLoss, lostName } from "../client/account.js";
import { h } from "../ui/dom.js";
import { linkButton } from "../ui/frame.js";
import { DEVICE_LINK } from "../ui/links.js";

export function signedOutBanner() {
  if (!lostName()) return null;
  function dismiss({ target }) {
    dismissLoss();
    target.closest("section").remove();
  }
  return h(
    "section.signed-out",
    { "aria-label": "Signed out" },
    h(
      "p",
      h("b", "This browser no longer plays as ", h("bdi", lostName()), ". "),
      "Its token was revoked or replaced, or the account was deleted. ",
      "Nothing that you asked for here since then was done.",
    ),
    h(
      "div.buttons",
      h("button.quiet", { onclick: dismiss }, "Dismiss"),
      linkButton(DEVICE_LINK, "Sign in again"),
    ),
  );
}
