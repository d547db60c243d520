// Laying off several cards at once. `legal_moves` has only the first step, so the server is asked
// about the others. The page keeps the result as one `lay_off` with `cards`, and sends a batch.

import * as api from "../client/api.js";
import { movesAimedAt, movesWith } from "./choices.js";

/** What to send for a move. */
export function bodyOf(move) {
  const { type, meld, cards } = move;
  if (type !== "lay_off" || !cards) return move;
  return { moves: cards.map((card) => ({ type, card, meld })) };
}

/** Each way to lay all the cards off on one meld. Only a meld that takes one is asked about. */
export async function layOffsOf(game, cards) {
  const firstSteps = cards.flatMap((card) => movesWith(game.legal_moves, [card]));
  const melds = new Set(movesAimedAt(firstSteps, { type: "lay_off" }).map(({ meld }) => meld));
  const found = await Promise.all([...melds].map((meld) => layOffsOn(game, meld, cards)));
  return found.flatMap(({ moves }) => moves);
}

/** `{moves, reason}`: each way to lay all the cards off on a meld, or why there is none. */
export async function layOffsOn(game, meld, cards, laid = []) {
  const moveOf = (...more) => ({ type: "lay_off", meld, cards: [...laid, ...more] });
  if (cards.length === 0) return { moves: [moveOf()] };
  let reason;
  // A joker fits wherever another card does, so it waits until no other card fits.
  for (const card of new Set(cards.toSorted((a, b) => (a === "JK") - (b === "JK")))) {
    const { legal, readings, detail } = await api.check(game.id, bodyOf(moveOf(card)));
    if (legal || readings) {
      const rest = cards.toSpliced(cards.indexOf(card), 1);
      const goOn = (reading) => layOffsOn(game, meld, rest, [...laid, reading]);
      return merged(await Promise.all((legal ? [card] : readings.flat()).map(goOn)));
    }
    // The server's reason would name the meld with the cards that are only supposed to be on it.
    reason ??= laid.length > 0 ? `The ${card} does not fit, so none is laid off.` : detail;
  }
  return { moves: [], reason };
}

/** The same cards in another order are the same move. */
function merged(results) {
  const moves = results.flatMap((each) => each.moves);
  const byCards = new Map(moves.map((move) => [move.cards.toSorted().join(), move]));
  return { moves: [...byCards.values()], reason: results[0].reason };
}
