// Under the hand: what the table is waiting for, and a button for each move that is ready.

import { h } from "../ui/dom.js";
import { seatName } from "../ui/words.js";
import { goesOnTable } from "./choices.js";
import { moveLabel } from "./move-labels.js";

export function actionBar(turn) {
  const { game, ready } = turn;
  const kindOf = (move) => move.source ?? move.type;
  const buttons = [...new Set(ready.map(kindOf))].map((kind) => {
    const moves = ready.filter((move) => kindOf(move) === kind);
    const plain = ["discard", "pass"].includes(moves[0].type) && ready.length > 1;
    // The second click of a double click would land on the next move's button.
    const onclick = ({ detail }) => detail < 2 && turn.playOneOf(moves);
    const attributes = { class: !plain && "primary", "data-key": kind, onclick };
    return h("button.action", attributes, moveLabel(moves[0], game));
  });
  const mine = game.legal_moves.length > 0;
  return h(
    "div.action-bar",
    h(
      "p.prompt",
      { role: "status", class: mine && "mine" },
      mine ? [h("b", "Your turn. "), instruction(turn)] : waitingFor(game),
      deadwood(game),
    ),
    h("div.actions", { role: "group", "aria-label": "Moves" }, buttons),
  );
}

function instruction({ game, ready, pickedCards }) {
  const can = (type) => game.legal_moves.some((move) => move.type === type);
  if (can("pass")) return "Take the upcard, or pass.";
  if (can("draw")) return "Draw a card.";
  if (pickedCards.length > 0)
    return ready.length > 0 ? "Choose a move." : "Pick more cards to meld.";
  if (can("knock")) return "Pick a card. You can knock.";
  if (game.legal_moves.some(goesOnTable)) return "Play marked cards, or discard.";
  return "Pick a card to discard.";
}

function waitingFor(game) {
  const { you, seats, deal } = game;
  if (deal.turn === null) return "Counting the cards…";
  const name = h("bdi", seatName(game, deal.turn));
  if (you === null) return ["You are watching. ", name, " to play."];
  if (seats[you].resigned) return "You resigned, and a bot plays your cards.";
  return ["Waiting for ", name, "…"];
}

function deadwood({ deal }) {
  if (deal.knock_limit === undefined) return null;
  const own = deal.deadwood !== null && ["Deadwood ", h("b", deal.deadwood), " · "];
  return h("small.deadwood", own, `Knock limit ${deal.knock_limit}`);
}
