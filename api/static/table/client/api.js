// The routes of the public API that the table uses.

import { randomHex } from "./hex.js";
import { request, urlOf } from "./request.js";
import { follow } from "./stream.js";

const get = (path, query) => request("GET", path, { query });
const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });
const items = async (reply) => (await reply).items;

const NEVER = new AbortController().signal;
const cache = new Map();

async function getCached(path) {
  if (!cache.has(path)) cache.set(path, await get(path));
  return cache.get(path);
}

export const createPlayer = (name) => post("/players", { name });
export const me = () => get("/players/me");
export const playerName = async (id) => (await getCached(`/players/${id}`)).name;
export const variants = () => items(getCached("/variants"));
export const bots = () => items(getCached("/bots"));
export const leaderboard = (query) => items(get("/leaderboard", query));
export const keysUrl = () => urlOf("/keys");

export const games = (query) => get("/games", query);
export const game = (id, query) => get(`/games/${id}`, query);
export const guide = (id) => get(`/games/${id}/guide`);
export const check = (id, move) => post(`/games/${id}/check`, move);
export const record = (id) => get(`/games/${id}/record`);
export const recordUrl = (id) => urlOf(`/games/${id}/record`);

export const createGame = (plan) => post("/games", plan, { key: randomHex() });
export const join = (id, entropy) => post(`/games/${id}/join`, { entropy });
export const start = (id, entropy) => post(`/games/${id}/start`, { entropy, when_full: true });
export const leave = (id) => post(`/games/${id}/leave`);
export const decline = (id) => post(`/games/${id}/decline`);
export const abort = (id) => post(`/games/${id}/abort`);
export const rematch = (id) => post(`/games/${id}/rematch`, { auto_start: false });

/** Unlike other requests, a move is still sent after the player has gone to another page. */
export function move(id, body) {
  return post(`/games/${id}/moves`, body, { key: randomHex(), signal: NEVER });
}

/** The events after `after` and up to `until`, however many pages they fill. */
export async function events(id, { after = 0, until, seat }) {
  const found = [];
  while (after < until) {
    const page = await items(get(`/games/${id}/events`, { after, seat }));
    if (page.length === 0) break;
    found.push(...page);
    after = page.at(-1).seq;
  }
  return found.filter(({ seq }) => seq <= until);
}

export function followGame(id, options) {
  return follow(`/games/${id}/stream`, { pollMs: 2000, ...options });
}

/** Calls `refresh` whenever something may have happened in one of the player's games. */
export function followPlayer(refresh) {
  return follow("/players/me/stream", { pollMs: 10_000, onMessage: refresh, refresh });
}
