// One request to the API, sent again until the server has answered it.

import { currentPlayer, losePlayer } from "./account.js";
import { pause, visitSignal } from "./visit.js";

// The first attempt bears only a short silence, because a turn's clock may be running.
const [FIRST_TIMEOUT_MS, MAX_TIMEOUT_MS] = [5000, 60_000];
const [FIRST_PAUSE_MS, MAX_PAUSE_MS] = [250, 3000];
const LONG_WAIT_MS = 5000;

/** Fires `change` after each attempt. Its `detail` says what holds requests up, or is null. */
export const connection = new EventTarget();

/** The server's refusal: `code` is stable, and `message` is written for the player. */
export class Problem extends Error {
  name = "Problem";

  constructor(
    response,
    { code, field, banned, detail = `The server answered ${response.status}.` },
  ) {
    // A field's name in the API, and the backticks around code, mean nothing to a player.
    super(detail.replace(`${field}: `, "").replaceAll("`", ""));
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After"));
    Object.assign(this, { status: response.status, code, banned, retryAfterMs });
  }
}

/** For `catch`: a refusal with one of these codes gives null, and any other error goes on. */
export function unlessRefused(...codes) {
  return (error) => (codes.includes(error.code) ? null : Promise.reject(error));
}

let clockOffset = 0;

/** The server's time: a device whose clock is wrong still shows the right seconds left. */
export const serverNow = () => Date.now() + clockOffset;

/**
 * Retrying is safe: moves and new games have an idempotency `key`, and the rest need none.
 * A `wait` in the body is time for which the server may rightly be silent. A 204 gives null.
 * An `optional` request gives null for a 503, and is not sent again.
 */
export async function request(method, path, settings = {}) {
  const { query, body, key, optional, keepalive, signal = visitSignal() } = settings;
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(key && { "Idempotency-Key": key }),
  };
  const options = { method, headers, body: JSON.stringify(body), keepalive };
  for (let failures = 0; ; failures++) {
    const doubled = (first, most) => Math.min(first * 2 ** failures, most);
    const timeoutMs = 1000 * (body?.wait ?? 0) + doubled(FIRST_TIMEOUT_MS, MAX_TIMEOUT_MS);
    try {
      let text = "";
      for await (const part of receive(path, query, options, timeoutMs, signal)) text += part;
      const reply = text ? JSON.parse(text) : null;
      reportTrouble(null);
      return reply;
    } catch (error) {
      signal.throwIfAborted();
      if (optional && error.status === 503) return null;
      const trouble = reasonToRetry(error, method);
      reportTrouble(trouble);
      if (!trouble) throw error;
      await pause(error.retryAfterMs || doubled(FIRST_PAUSE_MS, MAX_PAUSE_MS), signal);
    }
  }
}

/** A JSON file, or null if it was cut off: a whole one ends with its only line break. */
export async function download(path) {
  const [parts, signal] = [[], visitSignal()];
  try {
    for await (const part of receive(path, {}, {}, MAX_TIMEOUT_MS, signal)) parts.push(part);
  } catch (error) {
    if (signal.aborted || error instanceof Problem) throw error;
  }
  return parts.at(-1)?.endsWith("\n") ? new Blob(parts, { type: "application/json" }) : null;
}

/** A single attempt: the reply's text as it arrives. It throws after `timeoutMs` of silence. */
export async function* receive(path, query, options, timeoutMs, signal) {
  const silence = new AbortController();
  function unlessSilent(promise) {
    const watchdog = setTimeout(() => silence.abort(), timeoutMs);
    return promise.finally(() => clearTimeout(watchdog));
  }
  const response = await unlessSilent(
    send(path, query, options, AbortSignal.any([signal, silence.signal])),
  );
  if (response.status === 204) return;
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  for (;;) {
    const { done, value } = await unlessSilent(reader.read());
    if (done) return;
    yield decoder.decode(value, { stream: true });
  }
}

/** Gives a good response, or throws. */
async function send(path, query, options, signal) {
  const token = currentPlayer()?.token;
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(urlOf(path, query), {
    ...options,
    headers,
    signal,
    cache: "no-store",
  });
  noteServerTime(response);
  if (response.ok) return response;

  const problem = new Problem(response, await response.json().catch(() => ({})));
  // A banned player's token is kept, because the ban may be lifted.
  if (problem.code === "unauthorized" && !problem.banned) {
    problem.message = "This browser has been signed out.";
    if (token && token === currentPlayer()?.token) losePlayer();
  }
  throw problem;
}

export function urlOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** What to tell the player while the request is tried again, or null if that would not help. */
function reasonToRetry(error, method) {
  if (!(error instanceof Problem)) return "No connection. Trying again…";
  if (error.status >= 500) return "The server has a problem. Trying again…";
  // After a click, a long wait is reported as an error, or the page would seem to hang.
  const worthWaiting = method === "GET" || error.retryAfterMs <= LONG_WAIT_MS;
  return error.status === 429 && worthWaiting ? error.message : null;
}

function reportTrouble(detail) {
  connection.dispatchEvent(new CustomEvent("change", { detail }));
}

function noteServerTime(response) {
  // The header counts whole seconds, so a small difference says nothing.
  const offset = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  clockOffset = Math.abs(offset) > 2000 ? offset : 0;
}
