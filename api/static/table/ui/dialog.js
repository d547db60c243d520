// Modal dialogs. The browser keeps focus inside one, and closes it on Escape.

import { h, patch } from "./dom.js";
import { restoreFocus } from "./focus.js";

const notice = h("div.dialog-notice", { role: "status" });
const summons = h("div.dialog-notice", { role: "status" });
let opened = 0;

/** What the player must see even when a dialog covers the page. It stands beside the buttons. */
export const setDialogNotice = (content) => patch(notice, content);
export const setDialogSummons = (content) => patch(summons, content);

/** Focus starts on the title, so that a key still held from the last move presses no button. */
export function openDialog(title, content, buttons = [closeButton("Close")]) {
  const heading = h("h2", { id: `dialog-${++opened}`, tabindex: -1, autofocus: true }, title);
  const dialog = h(
    "dialog",
    { "aria-labelledby": heading.id },
    h("div.dialog-body", heading, content),
    h("footer", summons, notice, h("div.buttons", buttons)),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    restoreFocus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeButton(label, answer = "", style = null) {
  const onclick = ({ target }) => target.closest("dialog").close(answer);
  return h("button", { class: style, onclick }, label);
}

/** What the dialog was closed with: a button's answer, or "" after Escape or if `signal` aborts. */
export function answerOf(dialog, signal) {
  signal?.addEventListener("abort", () => dialog.close(""));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}

/** Asks for one of `options`, each shown by `show`. Gives undefined if the player backs out. */
export async function choose(question, options, show, signal) {
  const buttons = options.map((option, index) => closeButton(show(option), index, "option"));
  const dialog = openDialog(question, h("div.options", buttons), [closeButton("Cancel")]);
  return options[await answerOf(dialog, signal)];
}

export async function confirmed(question, consequence, action, signal) {
  const buttons = [closeButton("Cancel"), closeButton(action, "yes", "danger")];
  return (await answerOf(openDialog(question, h("p", consequence), buttons), signal)) === "yes";
}

/** Removes all dialogs. Their `answerOf` never resolves. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
}
