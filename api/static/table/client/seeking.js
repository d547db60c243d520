// Looking for opponents. A player who leaves withdraws, so that nobody is dealt in against them.

import * as api from "./api.js";
import { unlessRefused } from "./request.js";
import { isFromSeeks, joinGame } from "./seating.js";
import { whenLeaving } from "./visit.js";

/** Looks until there is a game, and gives that game once the player has joined it. */
export async function joinBySeek(terms) {
  let id = null;
  whenLeaving(() => withdraw(id));
  for (;;) {
    ({ game: id } = await api.seek(terms));
    const joined = id && (await joinGame(await api.game(id)).catch(unlessRefused("game_not_open")));
    if (joined) {
      whenLeaving(null);
      return joined;
    }
  }
}

/** For a player who has joined a match, and waits for the others. */
export function withdrawOnLeaving(live) {
  if (!isFromSeeks(live.game) || live.game.you === null) return;
  whenLeaving(() => live.game.status === "open" && withdraw(live.game.id));
}

/** Ending the seek calls a match off before it is joined, and aborting does so afterwards. */
function withdraw(gameId) {
  const unlessMoot = unlessRefused(
    "unauthorized",
    "not_seated",
    "game_not_active",
    "too_late_to_abort",
  );
  api.withdrawSeek().catch(unlessMoot);
  if (gameId) api.abortMatch(gameId).catch(unlessMoot);
}
