// The Hint button, and what it says.

import { movesInWords } from "../review/advice.js";
import { withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** The API gives hints on the player's turn, in an unrated game against built-in bots. */
export function hintButton(turn) {
  const { rated, seats, you, legal_moves } = turn.game;
  const againstBots = seats.every(({ seat, player }) => seat === you || !player);
  if (rated || !againstBots || legal_moves.length === 0) return null;
  return h("button.hint", { onclick: () => turn.askForHint() }, "Hint");
}

/** Where the hint passes up what the prompt suggests, it names that too. */
export function hintText({ move, after, instead_of, why }, game) {
  const moves = movesInWords([move, ...after], game);
  const passedUp = instead_of && [", rather than ", movesInWords([instead_of], game)];
  return h("p.reason", h("b.better", "Hint: "), moves, passedUp, ". ", withChips(why));
}
