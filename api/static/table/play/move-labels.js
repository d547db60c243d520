// Moves in words, and the question to ask when the same cards allow several.

import { readCard } from "../ui/card-names.js";
import { cardChip, fan } from "../ui/card.js";
import { choose } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { inWords } from "../ui/words.js";

export function moveLabel(move, { deal }) {
  if (move.source === "stock") return "Draw from stock";
  if (move.source === "discard") return ["Take ", cardChip(deal.discard.at(-1))];
  return move.type === "swap_joker" ? "Swap for joker" : inWords(move.type);
}

export function askWhich(moves, game, signal) {
  const [first] = moves;
  const oneSpot = moves.every(({ type, meld }) => type === first.type && meld === first.meld);
  const where = first.cards ? "Where do the cards go?" : "Where does the card go?";
  const question = oneSpot ? "What does the joker stand for?" : where;
  return choose(question, moves, (move) => option(move, game), signal);
}

function option(move, { deal }) {
  if (move.type === "meld") {
    const jokers = move.cards.filter((code) => readCard(code).joker);
    return [h("span", "Meld with ", h("span.chips", jokers.map(cardChip))), fan(move.cards)];
  }
  const [verb, place] =
    move.type === "lay_off" ? ["Lay off ", " on"] : ["Swap ", " for the joker in"];
  const meld = deal.melds.find(({ id }) => id === move.meld);
  const cards = h("span.chips", (move.cards ?? [move.card]).map(cardChip));
  return [h("span", verb, cards, place), fan(meld.cards)];
}
