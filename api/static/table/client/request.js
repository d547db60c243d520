// One request to the API, sent again until the server has answered it.

import { currentPlayer, forgetPlayer } from "./account.js";

const TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;
const NOT_NOW = [429, 502, 503, 504];

/** Fires `change` after each attempt. Its `detail` says what holds requests up, or is null. */
export const connection = new EventTarget();

/** The server's refusal: `code` is stable, and `message` is written for the player. */
export class Problem extends Error {
  name = "Problem";

  constructor(status, { code, detail }) {
    super(detail ?? `The server answered with status ${status}.`);
    Object.assign(this, { status, code });
  }
}

let clockOffset = 0;

/** The server's time: a device whose clock is wrong still shows the right seconds left. */
export const serverNow = () => Date.now() + clockOffset;

/** Retrying is safe: moves and new games have an idempotency `key`, and the rest need none. */
export async function request(method, path, { query, body, key, signal } = {}) {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(key && { "Idempotency-Key": key }),
  };
  for (let failures = 0; ; failures++) {
    const limits = [AbortSignal.timeout(TIMEOUT_MS), signal].filter(Boolean);
    const options = {
      method,
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.any(limits),
    };
    try {
      return await (await send(path, query, options)).json();
    } catch (error) {
      // After a click, a long wait is reported as an error, or the page would seem to hang.
      const longWait = error.status === 429 && error.retryAfterMs > LONGEST_PAUSE_MS;
      if (longWait && method !== "GET") {
        throw error;
      }
      await recover(error, failures, signal);
    }
  }
}

/** A single attempt. It gives a good response, or throws. */
export async function send(path, query = {}, options = {}) {
  const token = currentPlayer()?.token;
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(urlOf(path, query), { ...options, headers, cache: "no-store" });
  if (!NOT_NOW.includes(response.status)) reportTrouble(null);
  noteServerTime(response);
  if (response.ok) return response;

  const problem = new Problem(response.status, await response.json().catch(() => ({})));
  if (problem.code === "unauthorized" && token) {
    // The server does not know this token, so the player starts again from a name.
    if (currentPlayer()?.token === token) forgetPlayer();
    return send(path, query, options);
  }
  problem.retryAfterMs = 1000 * Number(response.headers.get("Retry-After"));
  throw problem;
}

/** Waits until another attempt is worth making, or throws the error if none is. */
export async function recover(error, failures, signal) {
  signal?.throwIfAborted();
  if (error instanceof Problem && !NOT_NOW.includes(error.status)) throw error;
  reportTrouble(error.status === 429 ? error.message : "No connection. Trying again…");
  await pause(error.retryAfterMs || Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS));
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function urlOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

function reportTrouble(detail) {
  connection.dispatchEvent(new CustomEvent("change", { detail }));
}

function noteServerTime(response) {
  // The header counts whole seconds, so a small difference says nothing.
  const offset = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  clockOffset = Math.abs(offset) > 2000 ? offset : 0;
}
