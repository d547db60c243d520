// The stock, the discard pile, and any card that was turned up to say what is wild.

import { cardName } from "../ui/card-names.js";
import { card, cardBack } from "../ui/card.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/words.js";
import { target } from "./target.js";

const [BACKS_SHOWN, DISCARDS_SHOWN] = [2, 3];

/** `offers.stock` and `offers.discard(count)` are what a click on that pile does, if anything. */
export function piles({ deal }, offers) {
  const stock = pile(
    ".stock",
    `Stock, ${plural(deal.stock, "card")}`,
    offers.stock,
    Array.from({ length: Math.min(deal.stock, BACKS_SHOWN) }, cardBack),
    { "data-source": "stock" },
  );
  const discards = deal.spread
    ? [buriedCards(deal, offers), topOfPile(deal, offers, 1)]
    : topOfPile(deal, offers, DISCARDS_SHOWN);
  const showAll = { onclick: () => showDiscards(deal.discard), disabled: !deal.discard.length };
  return h(
    "div.piles",
    { class: deal.spread && "spread-out" },
    deal.wild && h("div.place", card(deal.wild), h("span.caption", "Wild")),
    h("div.place", stock, h("span.caption", "Stock ", h("b", deal.stock))),
    h(
      "div.place",
      h("div.discards", discards),
      h("button.caption", showAll, "Discards ", h("b", deal.discard.length)),
    ),
  );
}

/** The element that a draw takes its deepest card from. */
export function pileOf(root, { source, count }) {
  return root.querySelector(count ? `.pile[data-count="${count}"]` : `.pile.${source}`);
}

function topOfPile({ discard }, offers, shown) {
  const top = discard.at(-1);
  const label = `Discard pile, ${top ? `${cardName(top)} on top` : "empty"}`;
  const attributes = { "data-source": "discard", "data-key": "top" };
  return pile(".discard", label, offers.discard?.(), discard.slice(-shown).map(card), attributes);
}

function buriedCards({ discard }, offers) {
  return discard.slice(0, -1).map((code, index) => {
    const count = discard.length - index;
    const label = `${plural(count, "card")} of the pile, down to the ${cardName(code)}`;
    const attributes = { "data-source": "discard", "data-count": count, "data-key": index };
    return pile(".buried", label, offers.discard?.(count), card(code), attributes);
  });
}

function pile(selector, label, offer, cards, attributes) {
  return target(`.pile${selector}`, label, offer, h("span.stack", cards), attributes);
}

function showDiscards(discards) {
  openDialog("Discards, oldest first", h("div.spread", discards.map(card)));
}
