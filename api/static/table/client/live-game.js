// A game and its recent events, kept up to date. The state always comes from the server:
// events say when to ask for it and what to tell the player, and are never applied here.

import * as api from "./api.js";
import { oneAtATime } from "./one-at-a-time.js";
import { visitSignal } from "./visit.js";

// A stream that dies silently must be noticed while most of a turn's time is still left.
const CHECKS_IN_A_TURN = 4;

export class LiveGame extends EventTarget {
  /** The API's game, with its `guide` in the player's turn, and its `rematchGame` if it has one. */
  game = null;
  /** Without gaps, and reaching at least as far as `game.version`. */
  events = [];
  #lastSeq;
  #visit = visitSignal();

  /** Loads the events after `after`, and then follows the game for the rest of the visit. */
  static async open(game, after) {
    const live = new LiveGame();
    live.#lastSeq = after;
    await live.#accept(game);
    live.#follow();
    return live;
  }

  refresh = oneAtATime(async () => this.#accept(await api.game(this.game.id)));

  async play(move) {
    try {
      const reply = await api.move(this.game.id, move);
      this.#append(reply.events);
      await this.#accept(reply.game);
    } catch (error) {
      if (!this.#visit.aborted) await this.refresh();
      const isOutdated = error.code === "version_conflict";
      if (!isOutdated || !this.#onlyClockRestarted(move.expected_version)) throw error;
      await this.play({ ...move, expected_version: this.game.version });
    }
  }

  /** A clock that starts again after an outage makes a new version of the same position. */
  #onlyClockRestarted(version) {
    const since = this.events.filter(({ seq }) => seq > version && seq <= this.game.version);
    return since.length > 0 && since.every(({ type }) => type === "clock_restarted");
  }

  async #follow() {
    await api.followGame(this.game.id, {
      query: () => ({ after: this.#lastSeq }),
      onMessage: (event) => {
        this.#append([event]);
        if (event.seq > this.game.version) this.refresh();
      },
      refresh: this.refresh,
      silenceMs: (1000 * this.game.rules.turn_seconds) / CHECKS_IN_A_TURN,
      isDone: () => this.game.status === "finished",
    });
    // A game's own stream ends with the game, so an offer of a rematch comes on the player's.
    if (this.game.you !== null && !this.game.tournament) await api.followPlayer(this.refresh);
  }

  async #accept(game) {
    this.#visit.throwIfAborted();
    const [events, guide, rematchGame] = await Promise.all([
      api.events(game.id, { after: this.#lastSeq, until: game.version }),
      this.#guideTo(game),
      game.rematch && api.game(game.rematch),
    ]);
    this.#append(events);
    if (game.version < this.game?.version) return;
    this.game = { ...game, guide, rematchGame };
    this.dispatchEvent(new Event("change"));
  }

  /** A guide to another version is dropped: the game has moved on, and a refresh will follow. */
  async #guideTo({ id, version, legal_moves }) {
    if (version === this.game?.version) return this.game.guide;
    const guide = legal_moves.length > 0 ? await api.guide(id) : null;
    return guide?.version === version ? guide : null;
  }

  /** An event can come both in a reply and on the stream, in either order. */
  #append(events) {
    for (const event of events) {
      if (event.seq !== this.#lastSeq + 1) continue;
      this.events.push(event);
      this.#lastSeq = event.seq;
    }
  }
}
