// What a player agrees to by sitting down, in words. A game and a seek both have these terms.

import { SECONDS_IN, duration, inWords, plural } from "../ui/words.js";

// These are always named, so they are no house rules.
const BASICS = ["target_score", "deals", "turn_seconds"];

const rulesOf = (name, variants) => variants.find((each) => each.name === name)?.rules ?? [];

export function withDefaults({ variant, rules }, variants) {
  const defaults = rulesOf(variant, variants).map((rule) => [rule.name, rule.default]);
  return { ...Object.fromEntries(defaults), ...rules };
}

export function clockOf({ rules: { turn_seconds: seconds } }) {
  if (!seconds) return "no clock";
  return `${seconds < SECONDS_IN.hour ? plural(seconds, "second") : duration(seconds)} a turn`;
}

/** The rules that differ from the variant's usual ones. */
export function houseRules({ variant, rules }, variants) {
  const differs = ({ name, default: usual }) =>
    !BASICS.includes(name) && name in rules && rules[name] !== usual;
  return rulesOf(variant, variants)
    .filter(differs)
    .map(({ name, title }) => ruleInWords(title, rules[name]));
}

function ruleInWords(title, value) {
  if (value === true) return title;
  const shown = value === false ? "no" : inWords(String(value ?? "none")).toLowerCase();
  return `${title}: ${shown}`;
}
