// A game and its recent events, kept up to date. The state always comes from the server:
// events say when to ask for it and what to tell the player, and are never applied here.

import * as api from "./api.js";
import { oneAtATime } from "./one-at-a-time.js";

export class LiveGame extends EventTarget {
  /** Without gaps, and reaching at least as far as `game.version`. */
  events = [];
  #lastSeq;
  #signal;

  /** Loads the events after `after`, and then follows the game until `signal` aborts. */
  static async open(game, after, signal) {
    const live = new LiveGame(game, after, signal);
    await live.#accept(game);
    if (game.status !== "finished") live.#follow();
    return live;
  }

  constructor(game, after, signal) {
    super();
    this.game = game;
    this.#lastSeq = after;
    this.#signal = signal;
  }

  refresh = oneAtATime(async () => this.#accept(await api.game(this.game.id, {}, this.#signal)));

  async play(move) {
    try {
      const reply = await api.move(this.game.id, move);
      this.#append(reply.events);
      await this.#accept(reply.game);
    } catch (error) {
      await this.refresh();
      throw error;
    }
  }

  #follow() {
    return api.followGame(this.game.id, {
      signal: this.#signal,
      query: () => ({ after: this.#lastSeq }),
      onMessage: (event) => {
        this.#append([event]);
        if (event.seq > this.game.version) this.refresh();
      },
    });
  }

  async #accept(game) {
    const missing = { after: this.#lastSeq, until: game.version };
    this.#append(await api.events(game.id, missing, this.#signal));
    if (game.version < this.game.version) return;
    this.game = game;
    this.dispatchEvent(new Event("change"));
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
