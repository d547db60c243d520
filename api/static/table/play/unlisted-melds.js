// `legal_moves` leaves out some of the melds of a huge hand, so the server is asked about them.

import * as api from "../client/api.js";
import { movesAimedAt, movesWith } from "./choices.js";

/** The legal melds of exactly these cards that `legal_moves` does not have. */
export async function unlistedMelds(game, cards) {
  const listed = movesAimedAt(movesWith(game.legal_moves, cards), { type: "meld" });
  // Cards have a second reading only with a joker.
  if (listed.length > 0 && !cards.includes("JK")) return [];
  const check = (reading) => api.check(game.id, { type: "meld", cards: reading });
  const { legal, readings = [] } = await check(cards);
  if (legal) return listed.length > 0 ? [] : [{ type: "meld", cards }];
  const isListed = (reading) => listed.some((move) => String(move.cards) === String(reading));
  const others = readings.filter((reading) => !isListed(reading));
  const verdicts = await Promise.all(others.map(check));
  return others
    .filter((_, index) => verdicts[index].legal)
    .map((reading) => ({ type: "meld", cards: reading }));
}
