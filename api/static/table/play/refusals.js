// Why what the player did is no move. Where a rule is the reason, the server gives it.

import * as api from "../client/api.js";
import { layOffsOn } from "./lay-offs.js";

/** `aim` is the part of a move that a click or a drop names, and `cards` are the picked ones. */
export async function whyNot(game, aim, cards) {
  const ask = async (move) => (await api.check(game.id, move)).detail;
  if (game.legal_moves.length === 0) return "It is not your turn.";
  if (aim.source) return ask({ type: "draw", ...aim });
  if (aim.type === "meld") return ask({ ...aim, cards });
  if (game.legal_moves.some(({ type }) => type === "draw")) return "Draw a card first.";
  if (aim.type === "discard") {
    return cards.length === 1 ? ask({ ...aim, card: cards[0] }) : "Discard one card only.";
  }
  if (cards.length === 0) return "Pick the cards first, and then the meld that they go on.";
  return (await layOffsOn(game, aim.meld, cards)).reason;
}

/**
 * The rule that keeps cards from being played as they are: one as a discard, several as a meld.
 * Where the game has no such move just now, they are only being arranged, and that needs no answer.
 */
export async function obstacleTo(game, cards) {
  const move = cards.length === 1 ? { type: "discard", card: cards[0] } : { type: "meld", cards };
  const { code, detail } = await api.check(game.id, move);
  return code === "wrong_phase" ? null : detail;
}
