// What the player can do next, and what they should know first.

import { playedFor } from "../board/narration.js";
import { withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { inWords, seatName } from "../ui/words.js";
import { cardsOf, goesOnTable } from "./choices.js";
import { hintText } from "./hint.js";
import { abortButton } from "./quitting.js";

const VERBS = { lay_off: "lay off", swap_joker: "swap it for the joker" };
const NUMBERS = ["none", "one", "two"];

export function prompt(turn) {
  const { game } = turn;
  const mine = game.legal_moves.length > 0;
  const next = mine ? instruction(turn) : "";
  const duty = game.guide?.duty;
  const owed = duty && !next.includes(duty) && duty;
  return h(
    "p.prompt",
    { role: "status", class: mine && "mine" },
    h("span.next", mine ? [h("b", "Your turn. "), withChips(next)] : waitingFor(game)),
    h("small.details", withChips(owed || details(turn, next))),
  );
}

/** One thing at a time: the answer to what the player did, a hint, or what a timeout did. */
export function alerts({ game, reason, hint }, events) {
  const advice = hint ? hintText(hint, game) : timeoutNotice(game, events);
  const said = reason ? h("p.reason", withChips(reason)) : advice;
  return h("div.alerts", { role: "status" }, said);
}

/** What the server played when the clock ran out in this deal, until the player moves again. */
export function timeoutNotice(game, events) {
  const moves = !game.seats[game.you]?.resigned && playedFor(game.you, events);
  return moves && h("p.warning", "Your time ran out, so the server ", moves, " for you.");
}

export function warning({ guide }) {
  return guide?.warning && h("p.warning", withChips(guide.warning));
}

function instruction({ game, pickedCards, ready, possible }) {
  if (pickedCards.length === 0 || possible.length === 0) return game.guide?.prompt ?? "";
  const options = [...new Set(ready.map(({ type }) => VERBS[type] ?? type))];
  const missing = possible.map((move) => cardsOf(move).length - pickedCards.length).filter(Boolean);
  if (missing.length > 0) {
    const least = Math.min(...missing);
    if (options.includes("meld")) options.push("pick more for a longer meld");
    else options.unshift(`pick ${NUMBERS[least] ?? least} more to meld`);
  }
  if (options.join() === "discard") options.push("unpick it");
  return `${inWords(options.join(", or "))}.`;
}

function waitingFor(game) {
  const { you, seats, deal } = game;
  if (deal.turn === null) return "Counting the cards…";
  const name = h("bdi", seatName(game, deal.turn));
  const toPlay = [name, " to play. ", abortButton(game)];
  if (you === null) return ["You are watching. ", toPlay];
  if (seats[you].forfeited) return "You ran out of time too often, and a bot plays your cards.";
  if (seats[you].resigned) return "You resigned, and a bot plays your cards.";
  if (seats[you].out) return ["You are out of the game. ", toPlay];
  if (seats[you].dropped) return ["You have dropped, until the next deal. ", toPlay];
  return ["Waiting for ", name, "… ", seats[deal.turn].player && abortButton(game)];
}

/** With a card still to discard, the guide says what each would leave, and that is what counts. */
function details(turn, said) {
  const { deal, guide, seats, you } = turn.game;
  const discarding = guide?.moves.some(({ deadwood }) => deadwood !== null);
  const counts = Number.isInteger(deal.deadwood) && !discarding && !seats[you].dropped;
  const terms = deal.terms.map((term) => term.replace(/\.$/, ""));
  const facts = [howToPick(turn), counts && `Deadwood ${deal.deadwood}`, ...terms];
  return facts.filter((fact) => fact && !said.includes(fact)).join(" · ");
}

/** While no move is ready, this explains the marks on the cards, if they have any. */
function howToPick({ isStuck, ready, possible, shows }) {
  if (isStuck) return "No move takes these cards together";
  if (ready.length > 0 || possible.length === 0) return null;
  if (possible.some(goesOnTable)) return "Cards with a gold bar can go on the table";
  return shows.length > 0 ? "Gold number: deadwood left" : "Pick or drag cards to play them";
}
