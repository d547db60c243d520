// How far this browser has read a game's counts. A count stays until it is read, reloads included.

import { recall, remember } from "../client/storage.js";

export class Bookmark {
  #key;
  #seq;

  /** A first visit starts at the deal in progress, or at the result. */
  constructor(game) {
    const dealStart = game.deal ? game.deal.first_seq - 1 : 0;
    this.#key = `read.${game.id}`;
    this.moveTo(recall(this.#key) ?? (game.status === "finished" ? game.version : dealStart));
    this.eventsNeededAfter = Math.min(this.#seq, dealStart);
  }

  /** The `deal_scored` events that are still to be read. */
  unread(events) {
    return events.filter(({ type, seq }) => type === "deal_scored" && seq > this.#seq);
  }

  moveTo(seq) {
    this.#seq = seq;
    remember(this.#key, seq);
  }
}
