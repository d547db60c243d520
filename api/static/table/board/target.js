import { h } from "../ui/dom.js";

/** A pile or a meld. With an `offer` it is a button, which glows if its click is a legal move. */
export function target(selector, label, offer, content, attributes) {
  const named = { "aria-label": label, ...attributes };
  if (!offer) return h(`div${selector}`, { role: "img", ...named }, content);
  const { isLegal, onclick } = offer;
  const state = {
    class: isLegal && "offered",
    "aria-disabled": !isLegal,
    tabindex: isLegal ? 0 : -1,
  };
  return h(`button${selector}`, { onclick, ...state, ...named }, content);
}
