// A game in progress, for a player or a spectator.

import { board, dealEvents } from "../board/board.js";
import { ownHand } from "../board/hand.js";
import { historyPanel } from "../board/history.js";
import { withMotion } from "../board/motion.js";
import { resultsTable } from "../board/results.js";
import { showRules } from "../board/rules-dialog.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { confirmed } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { gameBar, panel, setTitle } from "../ui/frame.js";
import { copyLink } from "../ui/links.js";
import { dealNumber, variantTitle } from "../ui/words.js";
import { actionBar } from "./actions.js";
import { readCount } from "./count-dialog.js";
import { outcome } from "./outcome.js";
import { nextState, stateAt } from "./pacer.js";
import { Turn } from "./turn.js";

export class LiveTable {
  /** The game as it is on the screen, which may be some moves behind `live.game`. */
  #shown = null;
  #turn = new Turn(
    (move) => this.live.play(move),
    () => this.#draw(),
  );
  #reading = false;
  #awaitingRematch = false;

  constructor(root, live, bookmark, signal) {
    Object.assign(this, { root, live, bookmark, signal });
  }

  /** Brings the screen up to the present, or up to a count that has not been read. */
  catchUp = oneAtATime(async () => {
    const { live, bookmark, signal } = this;
    const goal = () => bookmark.unread(live.events)[0]?.seq ?? Infinity;
    const target = () => Math.min(goal(), live.game.version);
    do {
      const state = this.#shown
        ? await nextState(live, this.#shown.version, target(), signal)
        : await stateAt(live, target(), signal);
      signal.throwIfAborted();
      this.#draw(state);
    } while (this.#shown.version < target());
    if (this.#shown.version === goal()) this.#showCount();
    if (this.#shown.status === "finished") this.#awaitRematch();
  });

  async #showCount() {
    if (this.#reading) return;
    this.#reading = true;
    await readCount(this.live, this.bookmark, this.signal);
    this.#reading = false;
    await this.catchUp();
    this.#restoreFocus();
  }

  /** A game's own stream ends with the game, so an offer of a rematch comes on the player's. */
  #awaitRematch() {
    const { live, signal } = this;
    if (this.#awaitingRematch || live.game.you === null) return;
    this.#awaitingRematch = true;
    api.followPlayer({ signal, onOpen: live.refresh, onMessage: live.refresh });
  }

  #draw(game = this.#shown) {
    const events = dealEvents(game, this.live.events);
    const newEvents = events.filter(({ seq }) => seq > this.#shown?.version);
    const hadFocus = this.root.contains(document.activeElement);
    this.#shown = game;
    this.#turn.follow(game);
    setTitle(game.legal_moves.length > 0 ? "Your turn" : variantTitle(game.variant));
    const results = game.results.length > 0 && panel("Deals", resultsTable(game, game.results));
    const side = h("div.side", results, historyPanel(game, events));
    const main = h("main.table", this.#felt(game, events), side);
    withMotion(this.root, newEvents, () => patch(this.root, this.#bar(game), main));
    if (hadFocus) this.#restoreFocus();
  }

  #felt(game, events) {
    if (game.status === "finished") return h("div.felt", h("div.centre", outcome(game)));
    const picker = this.#turn;
    const hand = game.you !== null && ownHand(game, events, { picker, redraw: () => this.#draw() });
    return board(game, events, { offers: picker.offers, dock: [hand, actionBar(picker)] });
  }

  #bar(game) {
    const playing = game.status === "active" && game.seats[game.you]?.resigned === false;
    return gameBar(
      variantTitle(game.variant),
      game.status === "finished" ? "Game over" : dealNumber(game),
      h("button.quiet", { onclick: () => showRules(game) }, "Rules"),
      h("button.quiet", { onclick: copyLink }, "Share"),
      playing && h("button.quiet", { onclick: () => this.#resign() }, "Resign"),
    );
  }

  async #resign() {
    if (await confirmed("Resign this game?", "You cannot win it after that.", "Resign")) {
      await this.live.play({ type: "resign" });
    }
  }

  /** A move's button goes away with the move, and a keyboard then needs somewhere to be. */
  #restoreFocus() {
    if (document.activeElement !== document.body) return;
    this.root.querySelector('.slot[tabindex="0"], .outcome h2')?.focus({ preventScroll: true });
  }
}
