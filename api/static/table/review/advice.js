// A hint's or a review's moves, in words and on the cards.

import { pileOf } from "../board/piles.js";
import { cardsOf } from "../play/choices.js";
import { cardChip } from "../ui/card.js";
import { h } from "../ui/dom.js";

const VERBS = {
  lay_off: "lay off",
  knock: "knock with",
  declare: "declare with",
  swap_joker: "swap the joker for",
};

/** The moves of one turn, which begins at `game`. */
export function movesInWords(moves, game) {
  return moves.map((move, index) => {
    const laysOffMore = move.type === "lay_off" && moves[index - 1]?.type === "lay_off";
    if (laysOffMore) return [" ", cardChip(move.card)];
    return [index > 0 && ", then ", moveInWords(move, game)];
  });
}

function moveInWords({ type, source, count, card, cards = card && [card] }, { deal }) {
  if (source === "stock") return "draw from the stock";
  if (count) return ["take the pile down to ", cardChip(deal.discard.at(-count))];
  if (source === "discard") return ["take ", cardChip(deal.discard.at(-1))];
  return cards ? [VERBS[type] ?? type, " ", h("span.chips", cards.map(cardChip))] : type;
}

/** On a board that has just been built, marks what the `best` move uses, and the `played` one. */
export function markMoves(felt, game, best, played) {
  const [better, worse] = [best, played].map((move) => (move ? usedBy(move, felt, game) : []));
  for (const part of worse) part.classList.toggle("regretted", !better.includes(part));
  for (const part of better) part.classList.add("advised");
  return felt;
}

function usedBy(move, felt, { deal, you }) {
  if (move.source) return [pileOf(felt, move)];
  const hand = felt.querySelector(you === null ? `[data-seat="${deal.turn}"] > .fan` : ".hand");
  const used = [];
  for (const code of cardsOf(move)) {
    const copies = [...hand.querySelectorAll(`[data-face="${code}"]`)];
    used.push(copies.find((copy) => !used.includes(copy)));
  }
  const meld = felt.querySelector(`[data-meld="${move.meld}"] > .meld`);
  return [...used, meld].filter(Boolean);
}
