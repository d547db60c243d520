// Dragging cards: from a pile to the hand, within the hand, and from the hand to the table.

import { pileOf } from "../board/piles.js";
import { followDrags } from "../ui/drag.js";

const DRAGGABLE = "button.slot, button.pile";
const PICKED = '.slot[aria-pressed="true"] .card';

export class Dragging {
  /** The `{source, count}` of the draw that is being dragged, or null for the picked cards. */
  #from = null;
  /** Where the pointer is, during a drag. */
  #point = null;

  constructor(root, turn, redraw, signal) {
    Object.assign(this, { root, turn, redraw });
    followDrags(root, DRAGGABLE, this, signal);
  }

  /** A picked card takes the other picked cards with it. */
  lift = ({ dataset: { source, count, key } }) => {
    this.#from = source ? { source, count: count && Number(count) } : null;
    if (!source && !this.turn.isPicked(key)) this.turn.pick([key]);
  };

  carry = (point) => {
    this.#point = point;
    this.show();
  };

  /** The cards stay where they were dropped until the next redraw, and so glide on from there. */
  drop = async (point) => {
    const spot = point && this.#spotAt(point);
    this.#point = null;
    try {
      await (this.#from ? this.#draw(spot) : this.#put(spot));
    } finally {
      this.redraw();
    }
  };

  /** Puts the cards under the pointer, and marks where they would land. A redraw undoes that. */
  show() {
    const { root } = this;
    if (!this.#point) return;
    const cards = this.#from ? cardsDrawn(root, this.#from) : root.querySelectorAll(PICKED);
    cards.forEach((card, index) => {
      card.classList.add("carried");
      card.style.left = `calc(${this.#point.x}px + ${index} * var(--card) / 2)`;
      card.style.top = `${this.#point.y}px`;
    });
    root.querySelector("[data-landing]")?.removeAttribute("data-landing");
    const spot = this.#spotAt(this.#point);
    if (spot) spot.element.setAttribute("data-landing", spot.side ?? "on");
  }

  /** An `element`, with the `aim` of a move, the `side` of a card in the hand, or neither. */
  #spotAt(point) {
    const under = (selector) => document.elementFromPoint(point.x, point.y)?.closest(selector);
    if (this.#from) return under(".dock") && besideCard(this.root, point);
    if (under(".hand")) return besideCard(this.root, point);
    if (under(".new-group")) return { element: under(".new-group") };
    if (under(".discards")) return { element: under(".discards"), aim: { type: "discard" } };
    const meld = under("[data-meld]");
    if (meld) return { element: meld, aim: { meld: Number(meld.dataset.meld) } };
    // One card that is let go over the bare felt has only missed its target.
    const felt = this.turn.picked.length > 1 && under(".centre");
    return felt && { element: felt, aim: { type: "meld" } };
  }

  async #draw(spot) {
    if (!spot) return;
    this.turn.arrangement.keepPlace(spot.element.dataset.key, spot.side);
    await this.turn.attempt(this.#from);
  }

  async #put(spot) {
    const { turn } = this;
    // Escape, or a timeout, may have unpicked the cards on the way.
    if (turn.picked.length === 0) return;
    if (spot?.aim) return turn.attempt(spot.aim);
    if (spot?.side) turn.arrangement.move(turn.picked, spot.element.dataset.key, spot.side);
    else if (spot) turn.arrangement.group(turn.picked);
    turn.pick([]);
  }
}

/** A card from deep in the pile brings those that lie on it. */
function cardsDrawn(root, from) {
  const piles = [];
  for (let pile = pileOf(root, from); pile?.matches(".pile"); pile = pile.nextElementSibling) {
    piles.push(pile);
  }
  return piles.flatMap((pile) => pile.querySelector(".stack > :last-child") ?? []);
}

/** The card in the hand that is nearest to a point, and the side of it that the point is on. */
function besideCard(root, { x, y }) {
  const spots = [...root.querySelectorAll(".slot")].map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [across, down] = [x - left - width / 2, y - top - height / 2];
    return { element, side: across < 0 ? "before" : "after", distance: Math.hypot(across, down) };
  });
  return spots.sort((a, b) => a.distance - b.distance)[0];
}
