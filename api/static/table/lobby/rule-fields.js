// A variant's rules as form fields, made from what `GET /v1/variants` says about them.
// `entries` has what the player has entered so far, by field name.

import { withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { checkbox, field, select } from "../ui/fields.js";
import { inWords, ruleMeaning } from "../ui/words.js";

// A game has one of these two rules, so they share a field.
const LENGTHS = new Map([
  ["target_score", "Target score"],
  ["deals", "Deals to play"],
]);
const USUAL_DEALS = 3;

const fieldName = (rule) => `rules.${rule.name}`;
const valueOf = (rule, entries) => entries[fieldName(rule)] ?? rule.default;

export function lengthField({ rules }, entries) {
  const chosen = entries.lengthRule ?? "target_score";
  const rule = rules.find(({ name }) => name === chosen);
  const amount = control({ ...rule, nullable: false }, valueOf(rule, entries) ?? USUAL_DEALS);
  amount.setAttribute("aria-label", LENGTHS.get(chosen));
  const kind = select(
    { name: "lengthRule", "aria-label": "Length of the game" },
    [...LENGTHS],
    chosen,
  );
  const meaning = chosen === "target_score" && h("small", rule.description);
  const label = h("span", h("b", "Length"), meaning);
  return h("div.field", { "data-key": "length" }, label, h("span.pair", kind, amount));
}

export function houseRuleFields({ rules }, entries) {
  return rules
    .filter(({ name }) => !LENGTHS.has(name))
    .map((rule) => {
      const value = valueOf(rule, entries);
      return field(rule.title, control(rule, value), withChips(ruleMeaning(rule, value)));
    });
}

export function readRules({ rules }, values) {
  const read = (rule) => {
    const value = values.get(fieldName(rule));
    if (rule.type === "boolean") return value !== null;
    if (!value) return null;
    return rule.type === "integer" ? Number(value) : value;
  };
  const entries = rules.map((rule) => [rule.name, read(rule)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** Calls `enter` with the name and the value of each field that the player changes. */
export function watchFields(form, enter) {
  form.addEventListener("input", ({ target }) =>
    enter(target.name, target.type === "checkbox" ? target.checked : target.value),
  );
  // The browser cannot point at a wrong value that is folded away.
  const unfold = ({ target }) => target.closest("details")?.toggleAttribute("open", true);
  form.addEventListener("invalid", unfold, { capture: true });
}

function control(rule, value) {
  const name = fieldName(rule);
  if (rule.type === "boolean") return checkbox(name, value);
  if (rule.type === "choice") {
    const options = rule.choices.map((choice) => [choice, inWords(choice)]);
    return select({ name }, options, value);
  }
  return h("input", {
    type: "number",
    name,
    value,
    min: rule.minimum,
    max: rule.maximum,
    required: !rule.nullable,
    placeholder: rule.nullable ? "None" : null,
  });
}
