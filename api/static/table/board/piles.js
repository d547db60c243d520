// The stock and the discard pile.

import { cardName } from "../ui/card-names.js";
import { card, cardBack } from "../ui/card.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/words.js";
import { target } from "./target.js";

const [BACKS_SHOWN, DISCARDS_SHOWN] = [2, 3];

/** `offers.stock` and `offers.discard` are what a click on that pile does, if anything. */
export function piles({ deal }, offers) {
  const top = deal.discard.at(-1);
  const stock = pile(
    "stock",
    `Stock, ${plural(deal.stock, "card")}`,
    offers.stock,
    Array.from({ length: Math.min(deal.stock, BACKS_SHOWN) }, cardBack),
  );
  const discards = pile(
    "discard",
    `Discard pile, ${top ? `${cardName(top)} on top` : "empty"}`,
    offers.discard,
    deal.discard.slice(-DISCARDS_SHOWN).map(card),
  );
  const spread = { onclick: () => spreadOut(deal.discard), disabled: !top };
  return h(
    "div.piles",
    h("div.place", stock, h("span.caption", "Stock ", h("b", deal.stock))),
    h("div.place", discards, h("button.caption", spread, "Discards ", h("b", deal.discard.length))),
  );
}

function pile(name, label, offer, cards) {
  return target(`.pile.${name}`, label, offer, h("span.stack", cards), { "data-source": name });
}

function spreadOut(discards) {
  openDialog("Discards, oldest first", h("div.spread", discards.map(card)));
}
