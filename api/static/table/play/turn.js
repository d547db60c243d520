// The cards that the player has picked, the moves that they allow, and playing one.

import { codeOf } from "../board/hand-order.js";
import * as api from "../client/api.js";
import { withChips } from "../ui/card.js";
import { confirmed } from "../ui/dialog.js";
import { Arrangement } from "./arrangement.js";
import { cardsOf, goesOnTable, movesAimedAt, movesIncluding, movesWith, takes } from "./choices.js";
import { bodyOf, layOffsOf } from "./lay-offs.js";
import { askWhich, moveLabel } from "./move-labels.js";
import { obstacleTo, whyNot } from "./refusals.js";
import { unlistedMelds } from "./unlisted-melds.js";

const TOO_LATE = "The game moved on before your move arrived. Have another look.";

export class Turn {
  /** The ids of the picked cards. Any can be picked at any time, if only to arrange them. */
  picked = [];
  /** Why the latest thing that the player did is no move, or null. */
  reason = null;
  /** The hint for this position, once the player has asked for it. */
  hint = null;
  /** Whether it is known that no move takes the picked cards. */
  isStuck = false;
  /** The picked cards' moves that `legal_moves` lacks. They are known once `#exploring` is done. */
  #unlisted = [];
  #exploring;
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
    const before = this.game;
    this.game = game;
    this.arrangement = new Arrangement(game);
    if (game.version === before?.version) return;
    this.#position.abort();
    this.#position = new AbortController();
    this.#sending = false;
    this.hint = null;
    this.#select(String(game.deal.hand) === String(before?.deal.hand) ? this.picked : []);
  }

  get pickedCards() {
    return this.picked.map(codeOf);
  }

  /** What can be played now: the moves that take the picked cards, and those that take none. */
  get ready() {
    const { legal_moves } = this.game;
    const withPicked = this.picked.length > 0 ? movesWith(legal_moves, this.pickedCards) : [];
    return [...movesWith(legal_moves, []), ...withPicked, ...this.#unlisted];
  }

  /** The moves that take the picked cards, and maybe more. */
  get possible() {
    return movesIncluding([...this.game.legal_moves, ...this.#unlisted], this.pickedCards);
  }

  /** The guide's entry for a legal move: `{note, confirm, deadwood}`, each of which may be absent. */
  adviceOn(move) {
    const text = JSON.stringify(move);
    return this.game.guide?.moves.find((entry) => JSON.stringify(entry.move) === text) ?? {};
  }

  /** What a click on a pile or a meld does, as `{isLegal, onclick}`. */
  get offers() {
    const isLegal = (aim) => movesAimedAt(this.ready, aim).length > 0;
    const offer = (aim) => ({ isLegal: isLegal(aim), onclick: () => this.attempt(aim) });
    // With one card picked, a click on the pile is meant to discard it, even before the draw.
    const { length } = this.picked;
    const draws = length === 0 || (length > 1 && isLegal({ type: "draw" }));
    return {
      stock: offer({ source: "stock" }),
      discard: (count) => {
        if (draws) return offer({ source: "discard", count });
        // Any card of a spread pile takes the discard, but only the top one glows.
        return { ...offer({ type: "discard" }), ...(count && { isLegal: false }) };
      },
      meld: (meld) => offer({ meld }),
    };
  }

  isPicked = (id) => this.picked.includes(id);

  /** Those of the cards that can reach the table, together with any that are picked. */
  fitting(ids) {
    const moves = this.possible.filter(goesOnTable);
    return ids.filter((id) => {
      const cards = [...new Set([...this.picked, id])].map(codeOf);
      return moves.some((move) => takes(move, cards));
    });
  }

  /** The guide's entries for the moves that show the hand, as a knock does. */
  get shows() {
    const counted = this.game.guide?.moves.filter(({ deadwood }) => deadwood !== null) ?? [];
    return counted.filter(({ move }) => move.card && move.type !== "discard");
  }

  showWith = (id) => this.shows.find(({ move }) => move.card === codeOf(id));

  toggle(id) {
    this.pick(this.isPicked(id) ? this.picked.filter((each) => each !== id) : [...this.picked, id]);
  }

  pick(ids) {
    if (this.#sending) return;
    this.#select(ids);
    this.#redraw();
  }

  async askForHint() {
    const hint = await api.hint(this.game.id);
    if (hint.version !== this.game.version) return;
    this.hint = hint;
    this.pick([]);
  }

  /** Plays what a click or a drop aims at, such as `{source}` or `{meld}`, or says why not. */
  async attempt(aim) {
    const { picked } = this;
    await this.#exploring;
    if (picked !== this.picked) return;
    const moves = movesAimedAt(this.ready, aim);
    if (moves.length > 0) return this.playOneOf(moves);
    const reason = await whyNot(this.game, aim, this.pickedCards);
    if (picked !== this.picked) return;
    this.reason = reason;
    this.#redraw();
  }

  async playOneOf(moves) {
    const { game } = this;
    const move = !this.#sending && (await this.#settleOn(moves));
    if (!move || this.#sending) return;
    this.#sending = true;
    if (cardsOf(move).length > 0) this.arrangement.notePlayed(this.picked);
    try {
      await this.#send({ ...bodyOf(move), expected_version: game.version });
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

  /** `picked` is a new list each time, by which a late answer from the server is told apart. */
  #select(ids) {
    this.picked = [...ids];
    this.reason = null;
    this.isStuck = false;
    this.#unlisted = [];
    const canPlayCards = this.game.legal_moves.some((move) => cardsOf(move).length > 0);
    this.#exploring = ids.length > 0 && canPlayCards && this.#explore();
  }

  /** Asks what `legal_moves` does not tell: where the cards go together, or why they go nowhere. */
  async #explore() {
    const { game, picked, pickedCards: cards } = this;
    const searches = cards.length > 1 ? [layOffsOf(game, cards), unlistedMelds(game, cards)] : [];
    const unlisted = (await Promise.all(searches)).flat();
    const isStuck = unlisted.length === 0 && movesIncluding(game.legal_moves, cards).length === 0;
    const reason = isStuck ? await obstacleTo(game, cards) : null;
    if (picked !== this.picked || (!isStuck && unlisted.length === 0)) return;
    [this.#unlisted, this.isStuck, this.reason] = [unlisted, isStuck, reason];
    this.#redraw();
  }
}
