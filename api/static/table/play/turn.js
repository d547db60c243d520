// The cards that the player has picked, the legal moves that they allow, and why a click that
// leads to no move was refused.

import * as api from "../client/api.js";
import { withChips } from "../ui/card.js";
import { confirmed } from "../ui/dialog.js";
import { goesOnTable, looksLikeMeld, movesIncluding, movesWith } from "./choices.js";
import { askWhich, moveLabel } from "./move-labels.js";

const TOO_LATE = "The game moved on before your move arrived. Have another look.";

export class Turn {
  /** Why the latest click was refused, or null. */
  reason = null;
  /** The hint for this position, once the player has asked for it. */
  hint = null;
  #picked = [];
  #clicks = 0;
  #sending = false;
  /** Aborts when the game moves on, which closes a question about the old position. */
  #position = new AbortController();
  #send;
  #redraw;

  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /** Call this with each state of the game before it is drawn. */
  follow(game) {
    if (game.version !== this.game?.version) {
      this.#position.abort();
      this.#position = new AbortController();
      this.#sending = false;
      this.hint = null;
      this.#select([]);
    }
    this.game = game;
  }

  get pickedCards() {
    return this.#picked.map(({ code }) => code);
  }

  /** What can be played now: with no card picked, the draws and the pass. */
  get ready() {
    return movesWith(this.game.legal_moves, this.pickedCards);
  }

  /** The moves that take the picked cards, and maybe more. */
  get possible() {
    return this.#movesIncluding(this.pickedCards);
  }

  /** The guide's entry for a legal move: `{note, confirm, deadwood}`, each of which may be absent. */
  adviceOn(move) {
    const text = JSON.stringify(move);
    return this.game.guide?.moves.find((entry) => JSON.stringify(entry.move) === text) ?? {};
  }

  /** What a click on a pile or a meld does, as `{isLegal, onclick}`. */
  get offers() {
    const [card, another] = this.pickedCards;
    const offer = (isMeant, attempt) => {
      const moves = this.ready.filter(isMeant);
      const isLegal = moves.length > 0;
      return { isLegal, onclick: () => (isLegal ? this.playOneOf(moves) : this.#refuse(attempt)) };
    };
    const draw = (source) => offer((move) => move.source === source, { type: "draw", source });
    const withOneCard = (move) => (card && !another ? { ...move, card } : null);
    return {
      stock: draw("stock"),
      discard: card
        ? offer(({ type }) => type === "discard", withOneCard({ type: "discard" }))
        : draw("discard"),
      meld: (meld) => offer((move) => move.meld === meld, withOneCard({ type: "lay_off", meld })),
    };
  }

  isPicked = ({ id }) => this.#picked.some((held) => held.id === id);
  canPick = ({ code }) => this.#movesIncluding([code]).length > 0;

  /** Whether the card can reach the table, in a meld with the picked cards if there are any. */
  fitsTable = (held) => {
    const cards = this.isPicked(held) ? this.pickedCards : [...this.pickedCards, held.code];
    return this.#movesIncluding(cards).some(goesOnTable);
  };

  /** The deadwood that knocking with this card would leave, if that is allowed. */
  knockLeaves = ({ code }) => {
    const knock = this.#movesIncluding([code]).find(({ type }) => type === "knock");
    return knock && this.adviceOn(knock).deadwood;
  };

  /** A card joins the picked ones if they could make a meld together, and else replaces them. */
  toggle(held) {
    if (this.#sending) return;
    const cards = [...this.pickedCards, held.code];
    if (!this.canPick(held)) this.#refuse({ type: "discard", card: held.code });
    else if (this.isPicked(held)) this.#select(this.#picked.filter(({ id }) => id !== held.id));
    else if (this.fitsTable(held)) this.#select([...this.#picked, held]);
    else {
      this.#select([held]);
      if (looksLikeMeld(cards)) this.#refuse({ type: "meld", cards });
    }
    this.#redraw();
  }

  async askForHint() {
    const hint = await api.hint(this.game.id);
    if (hint.version !== this.game.version) return;
    this.hint = hint;
    this.#select([]);
    this.#redraw();
  }

  async playOneOf(moves) {
    const { game } = this;
    const move = !this.#sending && (await this.#settleOn(moves));
    if (!move || this.#sending) return;
    this.#sending = true;
    try {
      await this.#send({ ...move, expected_version: game.version });
    } catch (error) {
      this.#sending = false;
      if (error.code === "version_conflict") error.message = TOO_LATE;
      throw error;
    }
  }

  /** Asks which move is meant, and any question that the guide has. Gives the move, if any. */
  async #settleOn(moves) {
    const { signal } = this.#position;
    const move = moves.length === 1 ? moves[0] : await askWhich(moves, this.game, signal);
    const question = move && this.adviceOn(move).confirm;
    if (!question) return move;
    const action = moveLabel(move, this.game);
    return (await confirmed("Are you sure?", withChips(question), action, signal)) && move;
  }

  /** `attempt` is the move that a click was meant to make, or null if it names none. */
  async #refuse(attempt) {
    const click = ++this.#clicks;
    const reason = await whyNot(this.game, attempt);
    if (click !== this.#clicks) return;
    this.reason = reason;
    this.#redraw();
  }

  #select(cards) {
    this.#picked = cards;
    this.#clicks++;
    this.reason = null;
  }

  #movesIncluding(cards) {
    return movesIncluding(this.game.legal_moves, cards);
  }
}

async function whyNot({ id, legal_moves }, attempt) {
  if (legal_moves.length === 0) return "It is not your turn.";
  if (!attempt) return "Pick one card first, and then the place where it goes.";
  return (await api.check(id, attempt)).detail;
}
