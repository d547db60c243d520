// The cards that the player has picked, and the legal moves that they allow.

import { goesOnTable, movesIncluding, movesWith } from "./choices.js";
import { askWhich } from "./move-labels.js";

const TOO_LATE = "The game moved on before your move arrived. Have another look.";

export class Turn {
  #picked = [];
  #answeredVersion = null;
  #send;
  #redraw;

  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /** Call this with each state of the game before it is drawn. */
  follow(game) {
    if (game.version !== this.game?.version) this.#picked = [];
    this.game = game;
  }

  get pickedCards() {
    return this.#picked.map(({ code }) => code);
  }

  /** What can be played now: with no card picked, the draws and the pass. */
  get ready() {
    return movesWith(this.game.legal_moves, this.pickedCards);
  }

  /** What a click on a pile or a meld does. */
  get offers() {
    const { ready } = this;
    const offer = (moves) => (moves.length > 0 ? () => this.playOneOf(moves) : null);
    const source = (pile) => ready.filter((move) => move.source === pile);
    const discards = ready.filter(({ type }) => type === "discard");
    return {
      stock: offer(source("stock")),
      discard: offer([...source("discard"), ...discards]),
      meld: (id) => offer(ready.filter(({ meld }) => meld === id)),
    };
  }

  isPicked = ({ id }) => this.#picked.some((held) => held.id === id);
  canPick = ({ code }) => this.#movesIncluding([code]).length > 0;

  /** Whether the card can reach the table, in a meld with the picked cards if there are any. */
  fitsTable = (held) => {
    const cards = this.isPicked(held) ? this.pickedCards : [...this.pickedCards, held.code];
    return this.#movesIncluding(cards).some(goesOnTable);
  };

  /** A card joins the picked ones if they could make a meld together, and else replaces them. */
  toggle(held) {
    if (this.#sending || !this.canPick(held)) return;
    if (this.isPicked(held)) this.#picked = this.#picked.filter(({ id }) => id !== held.id);
    else this.#picked = this.fitsTable(held) ? [...this.#picked, held] : [held];
    this.#redraw();
  }

  async playOneOf(moves) {
    if (this.#sending) return;
    const { game } = this;
    const move = moves.length === 1 ? moves[0] : await askWhich(moves, game);
    if (!move) return;
    this.#answeredVersion = game.version;
    try {
      await this.#send({ ...move, expected_version: game.version });
    } catch (error) {
      this.#answeredVersion = null;
      if (error.code === "version_conflict") error.message = TOO_LATE;
      throw error;
    }
  }

  /** A move has gone out, and the screen still shows the game from before it. */
  get #sending() {
    return this.#answeredVersion === this.game.version;
  }

  #movesIncluding(cards) {
    return movesIncluding(this.game.legal_moves, cards);
  }
}
