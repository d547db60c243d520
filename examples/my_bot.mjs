// A bot in JavaScript. Try: rommi arena "exec:node my_bot.mjs" random
// It reads one line of JSON for each decision, and answers with one. Log with console.error.
import { createInterface } from "node:readline";

const RANKS = "A23456789TJQK";
const rank = (card) => RANKS.indexOf(card[0]);

// How many cards of the hand could share a meld with this one.
function partners(card, hand) {
  if (card === "JK") return Infinity;
  const near = (other) => other[1] === card[1] && Math.abs(rank(other) - rank(card)) <= 2;
  return hand.filter((other) => other !== card && (other[0] === card[0] || near(other))).length;
}

function choose(game, events) {
  const { hand } = game.deal;
  const all = (type) => game.legal_moves.filter((move) => move.type === type);
  const [loneliest] = all("discard").sort(
    (a, b) => partners(a.card, hand) - partners(b.card, hand) || rank(b.card) - rank(a.card),
  );
  const [best] = ["knock", "declare", "meld", "lay_off", "pass"].flatMap(all);
  return best ?? loneliest ?? game.legal_moves[0];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { game, events } = JSON.parse(line);
  console.log(JSON.stringify(choose(game, events)));
}
