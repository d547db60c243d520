// A game in progress, for a player or a spectator.

import { recoveryOffer } from "../account/recovery.js";
import { board, dealEvents } from "../board/board.js";
import { cardsButton } from "../board/cards-dialog.js";
import { clock } from "../board/clock.js";
import { playableHand } from "../board/hand.js";
import { historyPanel } from "../board/history.js";
import { withMotion } from "../board/motion.js";
import { outcome } from "../board/outcome.js";
import { resultsTable } from "../board/results.js";
import { rulesButton } from "../board/rules-dialog.js";
import { onlyWatches } from "../board/seats.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { markMoves } from "../review/advice.js";
import { toTournament, withRound } from "../tournament/fixture.js";
import { setDialogNotice } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { restoreFocus } from "../ui/focus.js";
import { gameBar, panel, setTitle } from "../ui/frame.js";
import { copyLink, gameLink, replayLink } from "../ui/links.js";
import { dealNumber, variantTitle } from "../ui/words.js";
import { actionBar } from "./actions.js";
import { readCount, reopenCount } from "./count-dialog.js";
import { Dragging } from "./dragging.js";
import { arrangeByKey, handTools } from "./hand-tools.js";
import { nextState, stateAt } from "./pacer.js";
import { timeoutNotice, warning } from "./prompt.js";
import { isPlaying, resignButton } from "./quitting.js";
import { rematchButton } from "./rematch.js";
import { Turn } from "./turn.js";

export class LiveTable {
  /** The game as it is on the screen, which may be some moves behind `live.game`. */
  #shown = null;
  #turn = new Turn(
    (move) => this.live.play(move),
    () => {
      this.#draw();
      this.root.querySelector(".meld.offered")?.scrollIntoView({ block: "nearest" });
    },
  );
  #dragging;
  #reading = false;
  /** Holds the offer of a recovery code, which a guest who came by a link may not have seen. */
  #offer = null;

  constructor(root, live, bookmark, signal) {
    Object.assign(this, { root, live, bookmark, signal });
    this.#dragging = new Dragging(root, this.#turn, () => this.#draw(), signal);
  }

  /** Brings the screen up to the present, or up to a count that has not been read. */
  catchUp = oneAtATime(async () => {
    const { live, bookmark, signal } = this;
    const goal = () => bookmark.unread(live.events)[0]?.seq ?? Infinity;
    const target = () => Math.min(goal(), live.game.version);
    announceTurn(live);
    if (this.#reading) return;
    do {
      const state = this.#shown
        ? await nextState(live, this.#shown.version, target())
        : await stateAt(live, target());
      signal.throwIfAborted();
      this.#draw(state);
    } while (this.#shown.version < target());
    if (this.#shown.version === goal()) this.#showCount();
  });

  async #showCount() {
    this.#reading = true;
    await readCount(this.#shown, this.live, this.bookmark);
    this.#reading = false;
    await this.catchUp();
    restoreFocus();
  }

  #draw(game = this.#shown) {
    const events = dealEvents(game, this.live.events);
    const newEvents = events.filter(({ seq }) => seq > this.#shown?.version);
    this.#shown = game;
    this.#turn.follow(game);
    const results = resultsTable(game, game.results, ({ deal }) => reopenCount(game, deal));
    const deals = game.results.length > 0 && panel("Deals", results);
    const side = h("div.side", this.#recovery(game), deals, historyPanel(game, events));
    const main = h(
      "main.table",
      { "data-playing": isPlaying(game) },
      this.#felt(game, events),
      side,
    );
    withMotion(this.root, newEvents, () => {
      patch(this.root, this.#bar(game), main);
      this.#dragging.show();
    });
  }

  #felt(game, events) {
    if (game.status === "finished") {
      const href = replayLink(game.id, { seat: game.you ?? "all" });
      const replay = h("a.button", { href }, "Replay and review");
      const onward = game.tournament ? toTournament(game) : rematchButton(game);
      return h("div.felt", h("div.centre", outcome(game, events, [replay, onward])));
    }
    const turn = this.#turn;
    if (onlyWatches(game)) return board(game, events, { dock: actionBar(turn, events) });
    const redraw = () => this.#draw();
    const onKey = (event) => arrangeByKey(event, turn, redraw);
    const dock = [
      h("div.warnings", { role: "status" }, warning(game)),
      playableHand(turn, events, handTools(turn, redraw), onKey),
      actionBar(turn, events),
    ];
    return markMoves(board(game, events, { offers: turn.offers, dock }), game, turn.hint?.move);
  }

  #recovery({ status, you }) {
    if (status === "finished" && you !== null && !this.#offer) {
      this.#offer = h("div.offer-place");
      recoveryOffer().then((offer) => patch(this.#offer, offer));
    }
    return this.#offer;
  }

  #bar(game) {
    return gameBar(
      withRound(variantTitle(game.variant), game),
      game.status === "finished" ? "Game over" : [dealNumber(game), !game.rated && " · Unrated"],
      rulesButton(game),
      cardsButton(),
      h("button.quiet.same-link", { onclick: () => copyLink(gameLink(game.id)) }, "Share"),
      resignButton(this.live),
    );
  }
}

/** The table may be in a background tab, or behind a dialog, when the player's turn comes. */
function announceTurn({ game, events }) {
  const myTurn = game.legal_moves.length > 0;
  const deadline = myTurn && game.deal.deadline;
  setTitle(myTurn ? "Your turn" : variantTitle(game.variant));
  setDialogNotice(
    deadline && [
      timeoutNotice(game, dealEvents(game, events)),
      game.seats[game.you].missed_turns > 0 && warning(game),
      h("p", "Your clock is running: ", clock(deadline)),
    ],
  );
}
