// On every page: tells a player that they have been paired, and takes them to their table.

import { clock } from "../board/clock.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { serverNow } from "../client/request.js";
import { pause } from "../client/visit.js";
import { firstGames } from "../lobby/game-lists.js";
import { setDialogSummons } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { gameLink, goTo } from "../ui/links.js";

// A league's pairing can wait for weeks, so one calls only when it is new or nearly overdue.
const PRESSING_MS = 10 * 60_000;
// The time to take in a page or a result before it is taken away.
const GRACE_MS = 2500;
const TICK_MS = 250;
const MAX_PAIRINGS = 50;
// A page marks with `data-playing` that the player has a seat at the unfinished game on it.
const BUSY = "[data-playing], dialog, main.loading";

/** Each game takes the player only once, so that they are free to leave it again. */
const visited = new Set();

/** Runs for the rest of the visit, if the player is in a tournament that has not finished. */
export async function watchForPairings(signal) {
  if (!(await isEntered())) return;
  let pairings = [];
  const refresh = oneAtATime(async () => {
    const invitations = [{ player: "me", invited: true, status: "open" }];
    const { found } = await firstGames(invitations, (game) => game.tournament, MAX_PAIRINGS);
    pairings = found.sort((a, b) => joinBy(a) - joinBy(b) || roundOf(a) - roundOf(b));
  });
  api.followPlayer((notice) => notice?.type !== "your_turn" && refresh());
  refresh();

  for (let busyAt = -Infinity; ; await pause(TICK_MS, signal)) {
    if (document.querySelector(BUSY)) busyAt = performance.now();
    const pressing = pairings.filter(isPressing);
    const isThere = pressing.some(({ id }) => location.hash === gameLink(id));
    const next = pressing.find(({ id }) => !visited.has(id));
    const goes = next && !isThere && performance.now() - busyAt > GRACE_MS;
    if (isThere || goes) for (const { id } of pressing) visited.add(id);
    if (goes) return goTo(gameLink(next.id));
    showSummons(!isThere && pressing[0]);
  }
}

export function showSummons(game) {
  const summons = () =>
    game &&
    h(
      "a.summons",
      { href: gameLink(game.id) },
      `Round ${roundOf(game)}: go to your table`,
      clock(game.tournament.join_by),
    );
  patch(document.getElementById("summons"), summons());
  setDialogSummons(summons());
}

/** A list that goes on is taken as a yes, which costs less than reading it to its end. */
async function isEntered() {
  const pages = ["open", "active"].map((status) => api.tournaments({ player: "me", status }));
  const lists = await Promise.all(pages);
  return lists.some(({ items, next }) => next || items.some(({ entered }) => entered));
}

const roundOf = (game) => game.tournament.round;
const joinBy = (game) => Date.parse(game.tournament.join_by);

function isPressing(game) {
  const now = serverNow();
  return Math.min(now - Date.parse(game.created_at), joinBy(game) - now) < PRESSING_MS;
}
