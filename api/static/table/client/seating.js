// Taking a seat in a way that makes the shuffle provable: first note the server's commitment,
// and only then add entropy, which the server could not know when it chose its seed.

import { currentPlayer } from "./account.js";
import * as api from "./api.js";
import { randomHex } from "./hex.js";
import { recall, remember } from "./storage.js";

/** What this browser noted before a game began: `{commitment, entropy}`, or null. */
export const noteOf = (id) => recall(`note.${id}`);

export const isCreator = (game) => game.creator === currentPlayer()?.id;
export const isFree = (seat) => !seat.player && !seat.bot;

/** A game that started by itself would be dealt before its creator had seen the commitment. */
export async function createGame(plan) {
  return startIfReady(await api.createGame({ ...plan, auto_start: false }));
}

export async function joinGame(game) {
  await api.join(game.id, entropyAfterNoting(game)).catch(ignoring("already_seated"));
}

export async function startIfReady(game) {
  if (game.status !== "open" || game.auto_start || !isCreator(game)) return game;
  const entropy = entropyAfterNoting(game);
  if (game.seats.some(isFree)) return game;
  return (await api.start(game.id, entropy).catch(ignoring("game_not_open", "seats_open"))) ?? game;
}

/** Asks for a rematch, or joins the one that another player has asked for. Gives its id. */
export async function rematch(id) {
  const { rematch: offered } = await api.game(id);
  if (!offered) return (await startIfReady(await api.rematch(id))).id;
  const game = await api.game(offered);
  if (game.status === "open" && game.you === null) await joinGame(game);
  return offered;
}

function entropyAfterNoting({ id, commitment }) {
  if (!noteOf(id)) remember(`note.${id}`, { commitment, entropy: randomHex() });
  return noteOf(id).entropy;
}

/** These refusals mean that an earlier attempt, another tab or another player got there first. */
function ignoring(...codes) {
  return (error) => {
    if (!codes.includes(error.code)) throw error;
  };
}
