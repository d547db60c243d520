// The lobby's lists of games. No game is in two of them.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { hostName, isCreator, isInvited } from "../client/seating.js";
import { h, patch } from "../ui/dom.js";
import { panel, setTitle } from "../ui/frame.js";
import { gameRow, isMyTurn, needsMe } from "./game-row.js";

const ROWS = 6;
// A list stops looking after it has passed over this many games that belong in another.
const MAX_PASSED = 50;

export function waitingForMe() {
  return gameList("Waiting for you", {
    filters: [{ turn: "me" }, { player: "me", status: "open" }],
    keep: needsMe,
    onLoad: (games) => setTitle(games.some(isMyTurn) && "Your turn"),
  });
}

export function myGames() {
  return gameList("My games", {
    filters: ["active", "open", "finished"].map((status) => ({ player: "me", status })),
    keep: (game) => !needsMe(game),
    whenEmpty: "Your games will be listed here.",
  });
}

export function publicLists() {
  const isMine = (game) => game.you !== null || isCreator(game) || isInvited(game);
  const keep = (game) => !isMine(game) && game.end_reason !== "aborted";
  const list = (title, filter, whenEmpty) =>
    gameList(title, { filters: [filter], keep, whenEmpty });
  return [
    list("Open tables", { joinable: true }, "No table to join just now."),
    list("Being played", { status: "active" }, "Nothing to watch just now."),
    list("Just finished", { status: "finished", played: true }, "Nobody else has played lately."),
  ];
}

/**
 * The games of each filter in turn, under what `tools()` gives. Without `whenEmpty`, an empty list
 * is not shown at all.
 */
export function gameList(title, { filters, keep = () => true, tools, whenEmpty, onLoad }) {
  const element = h("div.list");
  let wanted = ROWS;

  const refresh = oneAtATime(async () => {
    const { found, isCutShort } = await firstGames(filters, keep, wanted + 1);
    const games = await Promise.all(found.slice(0, wanted).map(withHost));
    const variants = await api.variants();
    const rows = games.map((game) => gameRow(game, variants, refresh));
    const list = rows.length > 0 && h("ul.game-list", rows);
    const remark = isCutShort ? "Earlier games cannot be shown just now." : !list && whenEmpty;
    const more = found.length > wanted && h("button.quiet", { onclick: showMore }, "Show more");
    const content = [tools?.(), list, remark && h("p.muted", remark), more];
    patch(element, (list || remark) && panel(title, ...content));
    onLoad?.(games);
  });

  function showMore() {
    wanted += ROWS;
    return refresh();
  }

  return { element, refresh };
}

/** At least `count` games if there are that many, from as many pages as that takes. */
export async function firstGames(filters, keep, count) {
  const found = new Map();
  for (const filter of filters) {
    let [cursor, passed] = [undefined, 0];
    while (cursor !== null && found.size < count && passed < MAX_PASSED) {
      const page = await api.games({ ...filter, limit: count + passed, cursor });
      if (!page) return { found: [...found.values()], isCutShort: true };
      for (const game of page.items) {
        if (keep(game)) found.set(game.id, game);
        else passed++;
      }
      cursor = page.next;
    }
  }
  return { found: [...found.values()], isCutShort: false };
}

const withHost = async (game) => ({ ...game, host: !game.deal && (await hostName(game)) });
