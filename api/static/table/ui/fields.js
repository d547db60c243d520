// Form controls.

import { h } from "./dom.js";
import { clearError } from "./notices.js";

const busy = new WeakSet();

export function field(label, control, hint) {
  const text = h("span", h("b", label), hint && h("small", hint));
  return h("label.field", { "data-key": control.name }, text, control);
}

export const checkbox = (name, checked) => h("input", { type: "checkbox", name, checked });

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

export function textField(label, attributes) {
  return h("label.text-field", h("b", label), h("input", { required: true, ...attributes }));
}

export function nameField(value) {
  return textField("Your name", { name: "name", value, maxlength: 64, autocomplete: "nickname" });
}

/** A link that carries a code can be pasted whole. */
export function codeField(label, attributes) {
  function oninput({ target }) {
    const code = /#\/\w+\/([\w-]+)/.exec(target.value)?.[1];
    if (code) target.value = code;
  }
  return textField(label, {
    ...attributes,
    oninput,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
}

/** A form that calls `action` with its values. It ignores submits while it is busy. */
export function form(action, ...content) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (busy.has(element)) return;
    busy.add(element);
    clearError(); // It was about an earlier try.
    try {
      await action(new FormData(element, event.submitter));
    } finally {
      busy.delete(element);
    }
  }
  return h("form", { onsubmit }, content);
}
