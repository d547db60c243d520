// The routes of the public API that the table uses.

import { randomHex } from "./hex.js";
import { download, request, urlOf } from "./request.js";
import { follow } from "./stream.js";

const get = (path, query) => request("GET", path, { query });
const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });
const remove = (path, options) => request("DELETE", path, options);
const items = async (reply) => (await reply).items;

const SEEK_WAIT_SECONDS = 10;
const NEVER = new AbortController().signal;
// A request that is sent as the player leaves has to outlast the visit, and even the tab.
const ON_LEAVING = { signal: NEVER, keepalive: true };
const cache = new Map();

async function getCached(path) {
  if (!cache.has(path)) cache.set(path, await get(path));
  return cache.get(path);
}

export const server = () => getCached("/server");
export const variants = () => items(getCached("/variants"));
export const bots = () => items(getCached("/bots"));
export const leaderboard = (query) => items(get("/leaderboard", query));
export const keysUrl = () => urlOf("/keys");

export const createPlayer = (name, invitation) => post("/players", { name, invitation });
export const player = (id) => get(`/players/${encodeURIComponent(id)}`);
export const me = () => player("me");
export const updateMe = (body) => request("PATCH", "/players/me", { body });
export const deleteMe = () => remove("/players/me");
export const ratingChanges = (id, query) => get(`/players/${id}/ratings`, query);
export const exportMe = () => download("/players/me/export");

export const searchPlayers = (query) => get("/players", query);
export const blocks = () => items(get("/players/me/blocks"));
export const block = (id) => request("PUT", `/players/me/blocks/${id}`);
export const unblock = (id) => remove(`/players/me/blocks/${id}`);

export const tokens = () => items(get("/players/me/tokens"));
export const addToken = (terms) => post("/players/me/tokens", terms);
export const revokeToken = (id) => remove(`/players/me/tokens/${id}`);
export const deviceCode = () => post("/players/me/codes");
export const redeemCode = (code, label) => post("/tokens", { code, label });
export const recovery = () => get("/players/me/recovery");
export const recoveryCode = () => post("/players/me/recovery");
export const checkAuthorization = (query) => post("/authorizations/check", { query });
export const authorize = (query) => post("/authorizations", { query });

export const webhook = () => get("/players/me/webhook");
export const setWebhook = (url) => request("PUT", "/players/me/webhook", { body: { url } });
export const removeWebhook = () => remove("/players/me/webhook");

export const seek = (terms) => post("/seeks", { ...terms, wait: SEEK_WAIT_SECONDS });
export const seeks = () => items(get("/seeks"));
export const withdrawSeek = () => remove("/seeks", ON_LEAVING);
export const abortMatch = (id) => post(`/games/${id}/abort`, {}, ON_LEAVING);

/** Null if finished games cannot be read: they may be in an archive, which live games never need. */
export function games(query) {
  const liveOnly = query.turn || query.joinable || ["open", "active"].includes(query.status);
  return request("GET", "/games", { query, optional: !liveOnly });
}

export const game = (id, query) => get(`/games/${id}`, query);
export const guide = (id) => get(`/games/${id}/guide`);
export const check = (id, move) => post(`/games/${id}/check`, move);
export const record = (id) => get(`/games/${id}/record`);
export const recordUrl = (id) => urlOf(`/games/${id}/record`);
export const review = (id) => get(`/games/${id}/review`);
export const requestReview = (id) => post(`/games/${id}/review`);
export const hint = (id) => get(`/games/${id}/hint`);

export const createGame = (plan) => post("/games", plan, { key: randomHex() });
export const join = (id, entropy) => post(`/games/${id}/join`, { entropy });
export const start = (id, entropy) => post(`/games/${id}/start`, { entropy, when_full: true });
export const leave = (id) => post(`/games/${id}/leave`);
export const decline = (id) => post(`/games/${id}/decline`);
export const abort = (id) => post(`/games/${id}/abort`);
export const rematch = (id) => post(`/games/${id}/rematch`, { auto_start: false });

export const tournaments = (query) => get("/tournaments", query);
export const tournament = (id) => get(`/tournaments/${id}`);
export const tournamentUrl = (id) => urlOf(`/tournaments/${id}`);
export const createTournament = (terms) => post("/tournaments", terms, { key: randomHex() });
export const enterTournament = (id, entry_code) => post(`/tournaments/${id}/join`, { entry_code });
export const withdrawFromTournament = (id) => post(`/tournaments/${id}/withdraw`);
export const startTournament = (id) => post(`/tournaments/${id}/start`);
export const cancelTournament = (id) => post(`/tournaments/${id}/cancel`);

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

export function followTournament(id, options) {
  return follow(`/tournaments/${id}/stream`, { pollMs: 5000, ...options });
}

/** Calls `refresh` whenever something may have happened in one of the player's games. */
export function followPlayer(refresh) {
  return follow("/players/me/stream", { pollMs: 10_000, onMessage: refresh, refresh });
}
