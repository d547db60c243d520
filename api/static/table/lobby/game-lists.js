// The lobby's lists of games.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { hostName, isInvited } from "../client/seating.js";
import { h, patch } from "../ui/dom.js";
import { panel, setTitle } from "../ui/frame.js";
import { gameRow } from "./game-row.js";

const ROWS = 6;

export function waitingForMe() {
  return gameList("Waiting for you", {
    filters: [{ turn: "me" }, { player: "me", status: "open", invited: true }],
    onLoad: (games) => setTitle(games.some(isMyTurn) && "Your turn"),
  });
}

export function myGames() {
  const mine = (status) => ({ player: "me", invited: false, status });
  return gameList("My games", {
    filters: ["active", "open", "finished"].map(mine),
    keep: (game) => !isMyTurn(game),
    whenEmpty: "Your games will be listed here.",
  });
}

export function publicLists() {
  return [
    gameList("Open tables", {
      filters: [{ joinable: true }],
      keep: (game) => !isInvited(game),
      whenEmpty: "No table to join just now.",
    }),
    gameList("Being played", {
      filters: [{ status: "active" }],
      keep: (game) => game.you === null,
      whenEmpty: "Nothing to watch just now.",
    }),
    gameList("Just finished", {
      filters: [{ status: "finished", played: true }],
      whenEmpty: "Nothing to replay yet.",
    }),
  ];
}

const isMyTurn = (game) => game.legal_moves.length > 0;

/** The games of each filter in turn. Without `whenEmpty`, an empty list is not shown at all. */
function gameList(title, { filters, keep = () => true, whenEmpty, onLoad }) {
  const element = h("div.list");
  let wanted = ROWS;

  const refresh = oneAtATime(async () => {
    const found = await firstGames(filters, keep, wanted + 1);
    const games = await Promise.all(found.slice(0, wanted).map(withHost));
    const rows = games.map((game) => gameRow(game, refresh));
    const content =
      rows.length > 0 ? h("ul.game-list", rows) : whenEmpty && h("p.muted", whenEmpty);
    const more = found.length > wanted && h("button.quiet", { onclick: showMore }, "Show more");
    patch(element, content && panel(title, content, more));
    onLoad?.(games);
  });

  function showMore() {
    wanted += ROWS;
    return refresh();
  }

  return { element, refresh };
}

/** At least `count` games if there are that many, however many pages that takes. */
async function firstGames(filters, keep, count) {
  const found = new Map();
  for (const filter of filters) {
    for (let cursor; cursor !== null && found.size < count;) {
      const { items, next } = await api.games({ ...filter, limit: count, cursor });
      for (const game of items.filter(keep)) found.set(game.id, game);
      cursor = next;
    }
  }
  return [...found.values()];
}

const withHost = async (game) => ({ ...game, host: !game.deal && (await hostName(game)) });
