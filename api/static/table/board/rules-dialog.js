// How to play, and what this table's rules mean. The server supplies all the words.

import * as api from "../client/api.js";
import { fan, withChips } from "../ui/card.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { inWords, ruleMeaning } from "../ui/words.js";

export function rulesButton(game) {
  return h("button.quiet", { onclick: () => showRules(game.variant, game) }, "Rules");
}

/** Without a `game`, it explains the variant alone. */
export async function showRules(name, game) {
  const variant = (await api.variants()).find((each) => each.name === name);
  openDialog(`How to play ${variant.title}`, [
    h("div.lessons", variant.how_to_play.map(lesson)),
    game && tableRules(variant, game),
  ]);
}

function lesson({ title, text, examples }) {
  const example = ({ cards, caption }) =>
    h("figure", fan(cards), h("figcaption.caption", withChips(caption)));
  return h("section", h("h3", title), h("p", withChips(text)), examples.map(example));
}

function tableRules(variant, { rules, practice, deal }) {
  const row = (rule) =>
    h(
      "div",
      h("dt", rule.title),
      h("dd.value", ruleValue(rules[rule.name])),
      h("dd.muted", withChips(ruleMeaning(rule, rules[rule.name]))),
    );
  // A rule that is switched off says nothing about this table.
  const inForce = variant.rules.filter(({ name }) => (rules[name] ?? false) !== false);
  return h(
    "section",
    h("h3", "At this table"),
    h("p.muted", "Where these rules differ from the above, they are the ones that count."),
    practice && h("p", "This is a practice game: its creator could choose the cards."),
    deal?.terms.length > 0 && h("p", "In this deal: ", withChips(deal.terms.join(" "))),
    h("dl.rules", inForce.map(row)),
  );
}

const ruleValue = (value) => (value === true ? "Yes" : inWords(String(value)));
