// Server-Sent Events through `fetch`, because `EventSource` cannot send a token.

import { pause, recover, send } from "./request.js";

// The server sends a heartbeat more often than this, so a longer silence is a dead connection.
const SILENCE_MS = 45_000;

/**
 * Calls `onMessage` with each message until the server says that there are no more, or `signal`
 * aborts. `query` is asked at each connection, so that a stream resumes where it broke off.
 */
export async function follow(path, { query, onOpen, onMessage, signal }) {
  for (let failures = 0; ; failures++) {
    const silence = new AbortController();
    try {
      const options = { signal: AbortSignal.any([signal, silence.signal]) };
      const response = await send(path, query?.(), options);
      if (response.status === 204) return;
      failures = 0;
      onOpen?.();
      for await (const line of linesOf(response, silence)) {
        if (line.startsWith("data:")) onMessage(JSON.parse(line.slice("data:".length)));
      }
      await pause(500);
    } catch (error) {
      await recover(error, failures, signal);
    }
  }
}

async function* linesOf(response, silence) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}
