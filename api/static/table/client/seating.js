// Taking and leaving seats. To make the shuffle provable, the page first notes the server's
// commitment and only then adds entropy, which the server could not know when it chose its seed.

import { currentPlayer, isMe } from "./account.js";
import * as api from "./api.js";
import { randomHex } from "./hex.js";
import { unlessRefused } from "./request.js";
import { recall, remember } from "./storage.js";

/** What this browser noted before a game began: `{commitment, entropy}`, or null. */
export const noteOf = (id) => recall(`note.${id}`);

const isOver = (game) => game.status === "finished";

export const isCreator = (game) => isMe(game.creator);
export const isFree = (seat) => !seat.player && !seat.bot;
export const isInvited = (game) => game.seats.some((seat) => isMe(seat.reserved_for));
export const needsStart = (game) =>
  game.status === "open" && !game.auto_start && !game.starts_when_full;
export const isMineToStart = (game) => isCreator(game) && needsStart(game);

/** The server made it for players who were looking for a game, so it has no host. */
export const isFromSeeks = (game) => game.creator === null && !game.tournament;

/** The creator need not have a seat, so the name may take a request. Null if there is no creator. */
export async function hostName(game) {
  if (game.creator === null) return null;
  const known = [...game.seats.map(({ player }) => player), currentPlayer()];
  const host = known.find((player) => player?.id === game.creator);
  return (
    (host ?? (await api.player(game.creator).catch(unlessRefused("not_found"))))?.name ??
    "Deleted player"
  );
}

/** With `auto_start`, the game could be dealt before its creator had seen the commitment. */
export async function createGame(plan) {
  return startWhenFull(await api.createGame({ ...plan, auto_start: false }));
}

/** Hands the server the creator's entropy, so that the game can start while they are away. */
export async function startWhenFull(game) {
  if (!isMineToStart(game)) return game;
  return ensure(game, api.start(game.id, entropyAfterNoting(game)), (now) => !needsStart(now));
}

export function joinGame(game) {
  return ensure(game, api.join(game.id, entropyAfterNoting(game)), (now) => now.you !== null);
}

export async function leaveGame(game) {
  await ensure(game, api.leave(game.id), (now) => now.you === null || isOver(now));
  // That entropy is public by now, so joining again needs a new one.
  remember(`note.${game.id}`, null);
}

export const declineGame = (game) => ensure(game, api.decline(game.id), isOver);
export const abortGame = (game) => ensure(game, api.abort(game.id), isOver);

/** Asks for a rematch, or joins the one that another player has asked for. Gives that game. */
export async function rematch(id) {
  const { rematch: offered } = await api.game(id);
  if (!offered) return startWhenFull(await api.rematch(id));
  return joinGame(await api.game(offered));
}

function entropyAfterNoting({ id, commitment }) {
  if (!noteOf(id)) remember(`note.${id}`, { commitment, entropy: randomHex() });
  return noteOf(id).entropy;
}

/** A refusal is no error if an earlier attempt, click or tab has already done what was asked. */
async function ensure(game, request, isDone) {
  try {
    return await request;
  } catch (error) {
    const now = error.code && (await api.game(game.id));
    if (now && isDone(now)) return now;
    throw error;
  }
}
