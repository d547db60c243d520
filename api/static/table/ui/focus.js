// Where the keyboard is.

const STEPS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** If no control has the focus, moves it to `selector`, or else to the page's title. */
export function restoreFocus(selector = "[data-home]") {
  if (!document.activeElement.matches("body, h1")) return;
  const home = document.querySelector(selector) ?? document.querySelector("h1");
  home?.focus({ preventScroll: true });
}

/** A `keydown` handler for a group of buttons with one tab stop: arrow keys reach the others. */
export function moveTabStop(event) {
  if (!(event.key in STEPS) || event.altKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const place = buttons.indexOf(event.target) + STEPS[event.key];
  const next = buttons[Math.max(0, Math.min(place, buttons.length - 1))];
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}

/** The item that has the focus, if any, which keeps the tab stop when its group is drawn again. */
export function focusedAmong(items, keyOf) {
  return items.find((item) => keyOf(item) === document.activeElement.dataset.key);
}
