// The orders that a hand can be held in.

import { recall, remember } from "../client/storage.js";
import { RANKS, readCard } from "../ui/card-names.js";

const SUITS = "CDSH"; // Black and red alternate, so that suits are easy to tell apart.

export function ordersFor({ deal }) {
  const orders = [
    ["suit", "Suit"],
    ["rank", "Rank"],
  ];
  return deal.best_melds ? [["melds", "Melds"], ...orders] : orders;
}

export const chosenOrder = (game) => recall(`order.${game.variant}`) ?? ordersFor(game)[0][0];
export const chooseOrder = (game, order) => remember(`order.${game.variant}`, order);

// With two packs a hand can hold one face twice, so each card has an id, such as `7H.0`.
export const codeOf = (id) => id.split(".")[0];
export const copyOf = (id) => Number(id.split(".")[1]);

export function newId(code, taken) {
  const copies = taken.filter((id) => codeOf(id) === code).map(copyOf);
  return `${code}.${Math.max(-1, ...copies) + 1}`;
}

/** The viewer's hand in the chosen order, as groups of ids. */
export function sortedHand(game) {
  const ids = [];
  function identify(code) {
    ids.push(newId(code, ids));
    return ids.at(-1);
  }
  const groups = sortHand(game.deal.hand, chosenOrder(game), game.deal.best_melds);
  return groups.filter((group) => group.length > 0).map((group) => group.map(identify));
}

/** The hand as groups of cards. By `melds`, the server's best melds come first, a group each. */
export function sortHand(hand, order, bestMelds) {
  const melds = (order === "melds" && bestMelds) || [];
  const place = order === "suit" ? bySuit : byRank;
  const loose = melds.flat().reduce((rest, code) => rest.toSpliced(rest.indexOf(code), 1), hand);
  return [...melds, loose.toSorted((a, b) => placeOf(a, place) - placeOf(b, place))];
}

const bySuit = (rank, suit) => suit * RANKS.length + rank;
const byRank = (rank, suit) => rank * SUITS.length + suit;

function placeOf(code, place) {
  const { joker, rank, suit } = readCard(code);
  return joker ? RANKS.length * SUITS.length : place(RANKS.indexOf(rank), SUITS.indexOf(suit));
}
