// Form controls.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { h } from "./dom.js";

const busy = new WeakSet();

export function field(label, control, hint) {
  const text = h("span", h("b", label), hint && h("small", hint));
  return h("label.field", { "data-key": control.name }, text, control);
}

/** `options` are pairs of a value and its label. */
export function select(attributes, options, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

/** A row of buttons of which one is pressed. */
export function switcher(label, options, chosen, onChoose) {
  const button = ([value, text]) => {
    const onclick = () => onChoose(value);
    return h("button", { type: "button", "aria-pressed": value === chosen, onclick }, text);
  };
  return h("div.switcher", { role: "group", "aria-label": label }, options.map(button));
}

/** Asks a newcomer for a name. It belongs in a `playerForm`. */
export function nameField() {
  if (currentPlayer()) return null;
  const rules = { required: true, maxlength: 64, autocomplete: "nickname" };
  return h("label.name-field", h("b", "Your name"), h("input", { name: "player", ...rules }));
}

/** A form that signs a newcomer up and then calls `action`. It ignores submits while it is busy. */
export function playerForm(action, ...content) {
  async function onsubmit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    if (busy.has(form)) return;
    const values = new FormData(form, event.submitter);
    busy.add(form);
    try {
      if (!currentPlayer()) keepPlayer(await api.createPlayer(values.get("player").trim()));
      await action(values);
    } finally {
      busy.delete(form);
    }
  }
  return h("form", { onsubmit }, content);
}
