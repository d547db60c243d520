// A game's page: the waiting room until the cards are dealt, and then the table.

import * as api from "../client/api.js";
import { LiveGame } from "../client/live-game.js";
import { hostName } from "../client/seating.js";
import { loadTournamentName } from "../tournament/fixture.js";
import { pairingRoom } from "../tournament/pairing-room.js";
import { Bookmark } from "./bookmark.js";
import { LiveTable } from "./live-table.js";
import { waitingRoom } from "./waiting-room.js";

export async function gamePage(root, { id, signal, reopen }) {
  const game = await api.game(id);
  await loadTournamentName(game);
  const room = !game.deal && { hostName: await hostName(game), server: await api.server(), reopen };
  const bookmark = new Bookmark(game);
  const live = await LiveGame.open(game, bookmark.eventsNeededAfter);
  let table = null;

  function show() {
    if (signal.aborted) return null;
    if (!live.game.deal) return (game.tournament ? pairingRoom : waitingRoom)(root, live, room);
    table ??= new LiveTable(root, live, bookmark, signal);
    return table.catchUp();
  }

  live.addEventListener("change", show, { signal });
  await show();
}
