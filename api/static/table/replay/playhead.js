// Where a replay stands, and whose cards it shows.

import { pause } from "../client/visit.js";

const PLAY_STEP_MS = 800;

export class Playhead {
  #run = null;
  #show;

  /** A link may name any position: the nearest real one is shown. */
  constructor(game, log, query, show) {
    this.dealStarts = log.filter(({ type }) => type === "deal_started").map(({ seq }) => seq);
    [this.first, this.last] = [this.dealStarts[0], game.version];
    this.at = this.#nearest(parseInt(query.get("at"), 10) || this.first);
    this.seat = game.seats.find(({ seat }) => String(seat) === query.get("seat"))?.seat ?? "all";
    this.#show = show;
  }

  get playing() {
    return this.#run !== null;
  }

  moveTo(at) {
    this.#run = null;
    this.at = this.#nearest(at);
    this.#show();
  }

  step(events) {
    this.moveTo(this.at + events);
  }

  nextDeal() {
    this.moveTo(this.dealStarts.find((seq) => seq > this.at) ?? this.last);
  }

  previousDeal() {
    this.moveTo(this.dealStarts.findLast((seq) => seq < this.at) ?? this.first);
  }

  lookFrom(seat) {
    this.seat = seat;
    this.#show();
  }

  async togglePlay() {
    if (this.playing) return this.moveTo(this.at);
    const run = (this.#run = Symbol("run"));
    if (this.at === this.last) this.at = this.first - 1;
    while (this.#run === run) {
      if (++this.at === this.last) this.#run = null;
      await Promise.all([this.#show(), pause(PLAY_STEP_MS)]);
    }
    return null;
  }

  #nearest(at) {
    return Math.max(this.first, Math.min(at, this.last));
  }
}
