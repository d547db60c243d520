// Compiled, never run. A line under `@ts-expect-error` fails the test if it compiles.
import type { components, operations } from "./rommi";

type Schemas = components["schemas"];
type MoveBody = operations["play_move"]["requestBody"]["content"]["application/json"];

export function cardsOf(move: Schemas["Move"]): string[] {
  switch (move.type) {
    case "meld":
      // @ts-expect-error A meld has `cards`.
      move.card;
      return move.cards;
    case "lay_off":
    case "swap_joker":
      move.meld satisfies number;
      return [move.card];
    case "discard":
    case "knock":
    case "declare":
      return [move.card];
    case "draw":
      move.source satisfies "stock" | "discard";
      return [];
    case "drop":
    case "pass":
    case "resign":
      return [];
    default:
      return move satisfies never;
  }
}

export function tell(event: Schemas["Event"]): string {
  // @ts-expect-error Not every event has a seat.
  event.seat;
  // @ts-expect-error There is no such event.
  if (event.type === "card_eaten") return "";
  if (event.type === "card_drawn") {
    // @ts-expect-error The card may be hidden.
    event.card satisfies string;
    return `Seat ${event.seat} draws ${event.card ?? "a card"}.`;
  }
  if (event.type === "game_ended") return `Seats ${event.winners.join(" and ")} win.`;
  return `Event ${event.seq.toFixed()}.`;
}

export function firstMove(game: Schemas["Game"]): MoveBody {
  // @ts-expect-error There is no deal before the start.
  game.deal.hand;
  game.end_reason satisfies Schemas["EndReason"] | null;
  // @ts-expect-error There is no reason before the end.
  game.end_reason satisfies Schemas["EndReason"];
  return { ...game.legal_moves[0], expected_version: game.version };
}

// Libraries such as openapi-fetch type a reply as the union of all its media types.
type Values<T> = T[keyof T];
type Reply<Id extends "get_game" | "list_events" | "play_move"> = Values<operations[Id]["responses"][200]["content"]>;

export function parts(game: Reply<"get_game">, page: Reply<"list_events">, played: Reply<"play_move">) {
  return [game satisfies Schemas["Game"], page.items, played.game];
}

export const newGames: Schemas["NewGame"][] = [
  { seats: ["me", "open"] },
  { seats: ["me", "bot:greedy"], variant: "rummy", rules: { jokers: 2, turn_seconds: null } },
  // @ts-expect-error There is no such rule.
  { seats: ["me", "open"], rules: { joker: 2 } },
  // @ts-expect-error There is no such variant.
  { seats: ["me", "open"], variant: "canasta" },
];

export const moves: MoveBody[] = [
  { moves: [{ type: "draw", source: "discard" }, { type: "discard", card: "KS" }] },
  // @ts-expect-error There is no such pile.
  { type: "draw", source: "sleeve" },
  // @ts-expect-error A lay-off names its meld.
  { type: "lay_off", card: "7H" },
];
