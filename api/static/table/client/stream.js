// Server-Sent Events through `fetch`, because `EventSource` cannot send a token.

import { receive } from "./request.js";
import { streamPermit } from "./tabs.js";
import { pause, visitSignal } from "./visit.js";

// The server sends a heartbeat more often than this, so a longer silence is a dead connection.
const MAX_SILENCE_MS = 45_000;

/**
 * Follows a stream until `isDone()`, or the end of the visit. `query` is asked at each connection,
 * so that the stream resumes where it broke off.
 *
 * Whenever the stream fails, closes, is silent for `silenceMs` or is left to another tab, this
 * calls `refresh`, at most once in `pollMs`. So the page stays up to date without any stream.
 */
export async function follow(path, { query, onMessage, refresh, pollMs, silenceMs, isDone }) {
  const visit = visitSignal();
  const timeoutMs = Math.min(silenceMs || Infinity, MAX_SILENCE_MS);
  while (!isDone?.()) {
    const startedAt = performance.now();
    const signal = AbortSignal.any([visit, streamPermit()]);
    // If the server is in trouble, `refresh` meets that too, and tells the player.
    await listen(path, query?.(), onMessage, timeoutMs, signal).catch(() => {});
    await pause(startedAt + pollMs - performance.now(), visit);
    await refresh();
  }
}

async function listen(path, query, onMessage, timeoutMs, signal) {
  let unfinished = "";
  for await (const part of receive(path, query, {}, timeoutMs, signal)) {
    const lines = (unfinished + part).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("data:")) onMessage(JSON.parse(line.slice("data:".length)));
    }
  }
}
