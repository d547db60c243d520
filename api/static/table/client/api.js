// The routes of the public API that the table uses.

import { randomHex } from "./hex.js";
import { request, urlOf } from "./request.js";
import { follow } from "./stream.js";

const get = (path, query, signal) => request("GET", path, { query, signal });
const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });
const items = async (reply) => (await reply).items;

export const createPlayer = (name) => post("/players", { name });
export const variants = (signal) => items(get("/variants", {}, signal));
export const bots = (signal) => items(get("/bots", {}, signal));
export const leaderboard = (query, signal) => items(get("/leaderboard", query, signal));

export const games = (query, signal) => get("/games", query, signal);
export const game = (id, query, signal) => get(`/games/${id}`, query, signal);
export const record = (id, signal) => get(`/games/${id}/record`, {}, signal);
export const recordUrl = (id) => urlOf(`/games/${id}/record`);

export const createGame = (plan) => post("/games", plan, { key: randomHex() });
export const join = (id, entropy) => post(`/games/${id}/join`, { entropy });
export const start = (id, entropy) => post(`/games/${id}/start`, { entropy });
export const leave = (id) => post(`/games/${id}/leave`);
export const rematch = (id) => post(`/games/${id}/rematch`, { auto_start: false });
export const move = (id, body) => post(`/games/${id}/moves`, body, { key: randomHex() });

/** The events after `after` and up to `until`, however many pages they fill. */
export async function events(id, { after = 0, until, seat }, signal) {
  const found = [];
  while (after < until) {
    const page = await items(get(`/games/${id}/events`, { after, seat }, signal));
    if (page.length === 0) break;
    found.push(...page);
    after = page.at(-1).seq;
  }
  return found.filter(({ seq }) => seq <= until);
}

export const followGame = (id, options) => follow(`/games/${id}/stream`, options);
export const followPlayer = (options) => follow("/players/me/stream", options);
