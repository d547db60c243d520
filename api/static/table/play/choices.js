// Searches in `legal_moves`, which is all that the page knows about what is allowed.

import { inHand, readCard } from "../ui/card-names.js";

/** The cards that leave the hand with a move. */
export function cardsOf(move) {
  return (move.cards ?? (move.card ? [move.card] : [])).map(inHand);
}

/** The moves that take these cards, and maybe more. */
export function movesIncluding(moves, cards) {
  const times = (card, among) => among.filter((each) => each === card).length;
  return moves.filter((move) => {
    const taken = cardsOf(move);
    return cards.every((card) => times(card, cards) <= times(card, taken));
  });
}

/** The moves that take exactly these cards. */
export function movesWith(moves, cards) {
  return movesIncluding(moves, cards).filter((move) => cardsOf(move).length === cards.length);
}

/** A guess at what the player meant: cards that share nothing are just a change of mind. */
export function looksLikeMeld(cards) {
  const naturals = cards.map(readCard).filter(({ joker }) => !joker);
  const share = (part) => naturals.every((card) => card[part] === naturals[0][part]);
  return cards.length > 1 && (share("rank") || share("suit"));
}

export const goesOnTable = (move) => move.type === "meld" || "meld" in move;
