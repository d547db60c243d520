// Moves in words, and the question to ask when the same cards allow several.

import { readCard } from "../ui/card-names.js";
import { cardChip, fan } from "../ui/card.js";
import { choose } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { inWords } from "../ui/words.js";

export function moveLabel(move, { deal }) {
  if (move.source === "stock") return "Draw from stock";
  if (move.count) return [`Take ${move.count} to `, cardChip(deal.discard.at(-move.count))];
  if (move.source === "discard") return ["Take ", cardChip(deal.discard.at(-1))];
  return move.type === "swap_joker" ? "Swap for joker" : inWords(move.type);
}

export function askWhich(moves, game, signal) {
  return choose(question(moves), moves, (move) => option(move, game), signal);
}

function question(moves) {
  const [first] = moves;
  if (first.count) return "How much of the pile do you take?";
  const oneSpot = moves.every(({ type, meld }) => type === first.type && meld === first.meld);
  if (oneSpot) return "What does the joker stand for?";
  return first.cards ? "Where do the cards go?" : "Where does the card go?";
}

function option(move, game) {
  const { deal } = game;
  if (move.count) return [h("span", moveLabel(move, game)), fan(deal.discard.slice(-move.count))];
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
