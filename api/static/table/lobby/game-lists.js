// The lobby's lists: my games, tables with a free seat, and games to watch.

import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { serverNow } from "../client/request.js";
import { isCreator, isFree } from "../client/seating.js";
import { avatar } from "../ui/avatar.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { gameLink, replayLink } from "../ui/links.js";
import { gameLength, listOf, plural, seatName, timeAgo, variantTitle } from "../ui/words.js";

const PAGE = 6;
const REFRESH_MS = 10_000;

export function gameLists(signal) {
  const lists = [
    currentPlayer() && gameList("My games", { player: "me" }, "You have not played yet.", signal),
    gameList("Open tables", { status: "open" }, "No table to join just now.", signal),
    gameList("Being played", { status: "active" }, "Nothing to watch just now.", signal),
    gameList("Just finished", { status: "finished" }, "Nothing to replay yet.", signal),
  ].filter(Boolean);

  const timer = setInterval(() => {
    if (!document.hidden) lists.forEach((list) => list.refresh());
  }, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  if (currentPlayer()) api.followPlayer({ signal, onMessage: lists[0].refresh });
  return h(
    "div.game-lists",
    lists.map((list) => list.element),
  );
}

function gameList(title, filter, whenEmpty, signal) {
  const body = h("div");
  let pages = 1;

  const refresh = oneAtATime(async () => {
    const games = [];
    let cursor = null;
    for (let page = 0; page < pages && (page === 0 || cursor); page++) {
      const { items, next } = await api.games({ ...filter, limit: PAGE, cursor }, signal);
      games.push(...items.filter((game) => filter.player || game.you === null));
      cursor = next;
    }
    patch(
      body,
      games.length ? h("ul.game-list", games.map(gameRow)) : h("p.muted", whenEmpty),
      cursor && h("button.quiet", { onclick: showMore }, "Show more"),
    );
  });

  function showMore() {
    pages++;
    refresh();
  }

  refresh();
  return { element: panel(title, body), refresh };
}

function gameRow(game) {
  const names = game.seats.filter((seat) => !isFree(seat)).map(({ seat }) => seatName(game, seat));
  const facts = [
    variantTitle(game.variant),
    gameLength(game),
    timeAgo(game.updated_at, serverNow()),
  ];
  const { label, urgent, href = gameLink(game.id) } = standing(game);
  const link = h(
    "a",
    { href },
    h("span.avatars", game.seats.map(avatar)),
    h("span.summary", h("b", listOf(names) || "Empty table"), h("small", facts.join(" · "))),
    h("span.badge", { class: urgent && "urgent" }, label),
  );
  return h("li", { "data-key": game.id }, link);
}

function standing(game) {
  const seated = game.you !== null;
  if (game.status === "active") {
    if (game.legal_moves.length) return { label: "Your turn", urgent: true };
    return { label: seated ? "Their turn" : "Watch" };
  }
  if (game.status === "finished") {
    if (!game.deal) return { label: "Called off" };
    if (!seated) return { label: "Replay", href: replayLink(game.id) };
    return { label: game.winners.includes(game.you) ? "Won" : "Lost" };
  }
  if (isCreator(game) && !game.seats.some(isFree)) return { label: "Start", urgent: true };
  const kept = game.seats.map((seat) => seat.reserved_for);
  if (kept.includes(currentPlayer()?.id)) return { label: "Invited", urgent: true };
  const free = game.seats.filter((seat) => isFree(seat) && !seat.reserved_for).length;
  if (seated || isCreator(game) || !free) return { label: "Waiting" };
  return { label: `${plural(free, "seat")} free`, urgent: true };
}
