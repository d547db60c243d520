// The felt and all that lies on it. The live table and the replay both draw it.

import { h } from "../ui/dom.js";
import { melds } from "./melds.js";
import { piles } from "./piles.js";
import { otherSeats } from "./seats.js";

// With this many melds and seats together, a small screen needs smaller cards.
const FULL_TABLE = 6;
// With this many cards in melds, so does a large one.
const PACKED_TABLE = 30;

/** `offers` say what clicks on piles and melds do, and `dock` holds the viewer's hand. */
export function board(game, events, { offers = {}, dock }) {
  const full = game.deal.melds.length + game.seats.length >= FULL_TABLE;
  const packed = game.deal.melds.flatMap(({ cards }) => cards).length >= PACKED_TABLE;
  const style = [full && "full", packed && "packed"];
  const felt = h(
    "div.felt",
    otherSeats(game, events),
    h("div.centre", { class: style }, piles(game, offers), melds(game, offers)),
    dock && h("section.dock", { "aria-label": "Hand and moves" }, dock),
  );
  return markWild(felt, game);
}

/** Marks the wild cards in an element that has just been built. A joker looks wild as it is. */
export function markWild(element, { deal }) {
  for (const card of element.querySelectorAll(".card:not(.joker)")) {
    if (deal.wild_cards?.includes(card.dataset.face)) card.classList.add("wild");
  }
  return element;
}

/** The events of the deal that `game` is in, as far as `game` has come. */
export function dealEvents(game, events) {
  return events.filter(({ seq }) => seq >= game.deal.first_seq && seq <= game.version);
}
