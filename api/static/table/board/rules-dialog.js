// How to play, and the rules that this table has agreed on.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { inWords, variantTitle } from "../ui/words.js";

const MELDS = "A meld is three or four cards of one rank, or three or more in a row in one suit.";
const PRIMERS = {
  rummy: [
    "Draw a card, put down what you can, and discard. Empty your hand first, and you score the cards that the others still hold.",
    `${MELDS} Pick its cards to lay it. Pick one card to add it to any meld, or to swap it for the joker that stands in its place.`,
  ],
  gin: [
    "Draw a card and discard one, keeping your melds in hand. The cards outside them are your deadwood.",
    `${MELDS} Once your deadwood is within the knock limit, you may knock with your discard. The lower deadwood wins the deal.`,
  ],
};

export function showRules({ variant, rules, practice }) {
  const rows = Object.entries(rules)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => h("div", h("dt", inWords(name)), h("dd", ruleValue(value))));
  openDialog(variantTitle(variant), [
    PRIMERS[variant]?.map((text) => h("p", text)),
    practice && h("p", "This is a practice game: its creator could choose the cards."),
    h("dl.rules", rows),
  ]);
}

function ruleValue(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return inWords(String(value));
}
