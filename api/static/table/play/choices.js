// Searches in `legal_moves`, which is all that the page knows about what is allowed.

import { inHand } from "../ui/card-names.js";

/** The cards that leave the hand with a move. */
export function cardsOf(move) {
  return (move.cards ?? (move.card ? [move.card] : [])).map(inHand);
}

/** Whether the move takes these cards, and maybe more. */
export function takes(move, cards) {
  const times = (card, among) => among.filter((each) => each === card).length;
  const taken = cardsOf(move);
  return cards.every((card) => times(card, cards) <= times(card, taken));
}

export const movesIncluding = (moves, cards) => moves.filter((move) => takes(move, cards));

/** The moves that take exactly these cards. */
export function movesWith(moves, cards) {
  return movesIncluding(moves, cards).filter((move) => cardsOf(move).length === cards.length);
}

/** The moves that have all the fields of `aim`. */
export function movesAimedAt(moves, aim) {
  return moves.filter((move) => Object.keys(aim).every((field) => move[field] === aim[field]));
}

export const goesOnTable = (move) => move.type === "meld" || "meld" in move;
