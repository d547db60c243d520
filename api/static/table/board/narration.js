// Events in words.

import { cardChip } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { listOf, number, plural, seatName } from "../ui/words.js";

const chips = (cards) => h("span.chips", cards.map(cardChip));

const ACTIONS = {
  card_drawn: ({ source, card, cards }) => {
    if (cards) return ["took ", chips(cards), " from the pile"];
    if (source === "discard") return ["took ", cardChip(card), " from the pile"];
    return ["drew ", card && [cardChip(card), " "], "from the stock"];
  },
  meld_laid: ({ cards }) => ["melded ", chips(cards)],
  card_laid_off: ({ card }) => ["laid off ", cardChip(card)],
  joker_swapped: ({ card }) => ["swapped ", cardChip(card), " for a joker"],
  card_discarded: ({ card }) => ["discarded ", cardChip(card)],
  knocked: ({ card }) => ["knocked with ", cardChip(card)],
  declared: ({ card }) => ["declared with ", cardChip(card)],
  player_dropped: () => "dropped",
  upcard_passed: () => "passed",
  turn_timed_out: () => "ran out of time",
  player_resigned: () => "resigned",
};

// What fits under a player's name. Anything else is said as in the history.
const BRIEF_ACTIONS = {
  card_drawn: ({ source, card, cards }) =>
    source === "discard" ? ["took ", cardChip(card), cards && ` +${cards.length - 1}`] : "drew",
  meld_laid: () => "melded",
  card_laid_off: () => "laid off",
  joker_swapped: () => "took a joker",
};

const ANNOUNCEMENTS = {
  deal_started: ({ deal, dealer, upcard, wild }, who) => [
    `Deal ${deal}: `,
    who(dealer),
    " dealt and turned up ",
    cardChip(upcard),
    wild && [" and the wild ", cardChip(wild)],
  ],
  stock_turned: ({ reshuffled }) =>
    `The discards were ${reshuffled ? "shuffled into" : "turned over as"} a new stock`,
  clock_restarted: () => "The server was away, so the clock started again",
  deal_ended: ({ deal }) => `Deal ${deal} is over`,
  deal_scored: ({ deal }, who, game) => {
    const { added } = game.results.find((result) => result.deal === deal);
    const verb = game.wins === "lowest" ? "added" : "scored";
    const scorers = [...added.keys()].filter((seat) => added[seat] !== 0);
    const part = (seat, index) => [
      index > 0 && ", ",
      who(seat),
      ` ${verb} ${number(plural(added[seat], "point"))}`,
    ];
    return scorers.length > 0 ? scorers.map(part) : "Nobody scored";
  },
  game_aborted: (event) => abortedBy([event]),
  game_ended: ({ winners, reason }, who, game) => {
    if (isDraw(game)) return "The game is a draw";
    const names = listOf(winners.map((seat) => seatName(game, seat)));
    return reason !== "aborted" && `${names || "Nobody"} won the game`;
  },
};

export const isDraw = ({ winners, seats }) => winners.length === seats.length;
export const isAction = (event) => event.type in ACTIONS;
const isMove = (event) => isAction(event) && event.type !== "player_resigned";

/** A sentence about the event, or nothing for one that needs none. */
export function narrate(event, game) {
  const who = (seat) => h("bdi.who", seatName(game, seat));
  if (isAction(event)) return [who(event.seat), " ", ACTIONS[event.type](event)];
  return ANNOUNCEMENTS[event.type]?.(event, who, game);
}

export function abortedBy(events) {
  const byOperator = events.some(({ type, player }) => type === "game_aborted" && !player);
  return byOperator ? "The operator aborted the game" : "The game was aborted";
}

/** The moves that the server made for a seat, if time ran out in its latest turn of this deal. */
export function playedFor(seat, events) {
  const turn = latestTurn(events, seat);
  const timeout = turn.findLastIndex(({ type }) => type === "turn_timed_out");
  const inWords = (move, index) => [index > 0 && " and ", ACTIONS[move.type](move)];
  return timeout >= 0 && turn.slice(timeout + 1).map(inWords);
}

/** What a seat did in its latest turn of this deal. */
export function lastTurn(events, seat) {
  return latestTurn(events, seat)
    .filter((event, index, turn) => index === turn.findIndex(({ type }) => type === event.type))
    .map((event, index) => [
      index > 0 && " ",
      h("span", (BRIEF_ACTIONS[event.type] ?? ACTIONS[event.type])(event)),
    ]);
}

function latestTurn(events, seat) {
  const moves = events.filter(isMove);
  const end = moves.findLastIndex((event) => event.seat === seat) + 1;
  const start = moves.slice(0, end).findLastIndex((event) => event.seat !== seat) + 1;
  return moves.slice(start, end);
}
