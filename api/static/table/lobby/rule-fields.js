// A variant's rules as form fields, made from what `GET /v1/variants` says about them.

import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { inWords } from "../ui/words.js";

// A game has one of these two rules, so they share a field.
const LENGTHS = [
  ["target_score", "Points to win"],
  ["deals", "Deals to play"],
];
const USUAL_DEALS = 3;

const isLength = (rule) => LENGTHS.some(([name]) => name === rule.name);

export function ruleFields({ rules }) {
  const others = rules.filter((rule) => !isLength(rule));
  return [
    lengthField(rules),
    h("details", h("summary", "Clock and house rules"), h("div.fields", others.map(ruleField))),
  ];
}

export function readRules({ rules }, values) {
  const read = ({ name, type }) => {
    const value = values.get(`rules.${name}`);
    if (type === "boolean") return value !== null;
    if (!value) return null;
    return type === "integer" ? Number(value) : value;
  };
  const entries = rules.map((rule) => [rule.name, read(rule)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

export const ruleHint = (rule) => rule.description.replaceAll("`", "");

function lengthField(rules) {
  function amount(name) {
    const rule = rules.find((each) => each.name === name);
    const input = control({ ...rule, nullable: false, default: rule.default ?? USUAL_DEALS });
    input.setAttribute("aria-label", new Map(LENGTHS).get(name));
    return input;
  }
  const onchange = ({ target }) => target.nextSibling.replaceWith(amount(target.value));
  const kind = select({ "aria-label": "Length of the game", onchange }, LENGTHS);
  return h("div.field", h("b", "Length"), h("span.pair", kind, amount(kind.value)));
}

function ruleField(rule) {
  return field(inWords(rule.name), control(rule), ruleHint(rule));
}

function control(rule) {
  const name = `rules.${rule.name}`;
  if (rule.type === "boolean") return h("input", { type: "checkbox", name, checked: rule.default });
  if (rule.type === "choice") {
    const options = rule.choices.map((choice) => [choice, inWords(choice)]);
    return select({ name }, options, rule.default);
  }
  const input = h("input", {
    type: "number",
    name,
    value: rule.default,
    min: rule.minimum,
    max: rule.maximum,
    required: !rule.nullable,
    placeholder: rule.nullable ? "None" : null,
  });
  // The browser cannot point at a wrong value that is folded away.
  input.addEventListener("invalid", () => input.closest("details")?.toggleAttribute("open", true));
  return input;
}
