// A complete Rommi client: it signs up, and plays a deal against a bot. Node 18+, no packages.
//
// node examples/client.mjs [URL]

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const SERVER = (process.argv[2] ?? "http://127.0.0.1:8000").replace(/\/+$/, "");
const PREFERENCE = ["knock", "meld", "lay_off", "swap_joker", "pass", "draw", "discard"];
const headers = { "Content-Type": "application/json" };

/** GET, or POST a body. Every attempt has the same key, so no move is played twice. */
async function call(path, body) {
  const request = {
    method: body ? "POST" : "GET",
    headers: { ...headers, "Idempotency-Key": randomUUID() },
    body: JSON.stringify(body),
  };
  for (let attempt = 0; attempt < 20; attempt++) {
    let pause = Math.min(0.02 * 2 ** attempt, 5);
    try {
      const reply = await fetch(SERVER + path, { ...request, signal: AbortSignal.timeout(40_000) });
      const json = await reply.json();
      if (reply.ok) return json;
      if (reply.status < 500 && reply.status !== 429) fail(`${path}: ${json.detail}`);
      pause = Number(reply.headers.get("Retry-After") ?? pause);
    } catch (error) {
      // No reply, or only part of one.
      console.error(`${SERVER}: ${(error.cause ?? error).message}. Trying again.`);
    }
    await sleep(pause * 1000);
  }
  fail(`${SERVER} does not answer.`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Your strategy goes here. This one melds what it can, and sheds its highest card. */
function choose(game) {
  const kind = (move) => PREFERENCE.indexOf(move.type);
  const rank = (move) => "A23456789TJQK".indexOf(move.card?.[0]);
  return [...game.legal_moves].sort((a, b) => kind(a) - kind(b) || rank(b) - rank(a))[0];
}

const { token } = await call("/v1/players", { name: "JavaScript example" });
headers.Authorization = `Bearer ${token}`;
let game = await call("/v1/games", { seats: ["me", "bot:greedy"], rules: { deals: 1 } });
const path = `/v1/games/${game.id}`;
while (game.status !== "finished") {
  if (game.legal_moves.length > 0) {
    const move = choose(game);
    console.log(JSON.stringify(move));
    ({ game } = await call(`${path}/moves`, move));
  } else {
    await call(`${path}/events?after=${game.version}&wait=30`); // Until something happens.
    game = await call(path);
  }
}
console.log(`Game ${game.id} is over. Scores: [${game.seats.map((seat) => seat.score).join(", ")}]`);
