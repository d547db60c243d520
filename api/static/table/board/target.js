import { h } from "../ui/dom.js";

/** A pile or a meld. With an `offer` it is a button, which glows if its click is a legal move. */
export function target(selector, label, offer, content, attributes) {
  if (!offer) return h(`div${selector}`, { role: "img", "aria-label": label }, content);
  const { isLegal, onclick } = offer;
  const state = {
    class: isLegal && "offered",
    "aria-disabled": !isLegal,
    tabindex: isLegal ? 0 : -1,
  };
  return h(`button${selector}`, { "aria-label": label, onclick, ...state, ...attributes }, content);
}
