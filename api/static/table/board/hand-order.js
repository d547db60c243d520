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

/** The hand as groups of cards. By `melds`, the server's best melds come first, a group each. */
export function sortHand(hand, order, bestMelds) {
  const melds = (order === "melds" && bestMelds) || [];
  const place = order === "suit" ? bySuit : byRank;
  const loose = hand.filter((code) => !melds.flat().includes(code));
  return [...melds, loose.sort((a, b) => placeOf(a, place) - placeOf(b, place))];
}

const bySuit = (rank, suit) => suit * RANKS.length + rank;
const byRank = (rank, suit) => rank * SUITS.length + suit;

function placeOf(code, place) {
  const { joker, rank, suit } = readCard(code);
  return joker ? RANKS.length * SUITS.length : place(RANKS.indexOf(rank), SUITS.indexOf(suit));
}
