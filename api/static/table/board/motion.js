// Cards glide to their new places. This is decoration: it compares the felt before and after.

import { cardBack } from "../ui/card.js";

const GLIDE = { duration: 280, easing: "cubic-bezier(.2, .7, .3, 1)" };

export const wantsMotion = () =>
  !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Runs `redraw`, and animates the cards in `root` from where they were before it. */
export function withMotion(root, newEvents, redraw) {
  if (!wantsMotion()) return redraw();
  const before = new Map(cardsIn(root).map((card) => [card, boxOf(card)]));
  redraw();
  const gone = [...before.keys()].filter((card) => !card.isConnected);
  const mover = root.querySelector(`[data-seat="${newEvents.findLast((e) => "seat" in e)?.seat}"]`);
  const stock = root.querySelector(".pile.stock");

  function originOf(card) {
    if (before.has(card)) return before.get(card);
    const same = gone.findIndex((each) => each.dataset.face === card.dataset.face);
    if (same >= 0) return before.get(gone.splice(same, 1)[0]);
    const uncovered = card.matches(".pile .card:not(:last-child)");
    const source = card.closest(".hand, .seat") ? stock : mover;
    return newEvents.length > 0 && !uncovered && source && boxOf(source);
  }

  const moves = cardsIn(root).map((card) => [card, originOf(card), boxOf(card)]);
  for (const [card, from, to] of moves) if (from) glide(card, from, to);
  const last = newEvents.at(-1);
  if (last?.type === "card_drawn" && mover) {
    flyAway(root.querySelector(`.pile.${last.source} .stack`), mover);
  }
}

const cardsIn = (root) => [...root.querySelectorAll(".felt .card")];
const boxOf = (element) => element.getBoundingClientRect();

function offset(from, to) {
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  return { distance: Math.hypot(x, y), translate: `${x}px ${y}px` };
}

function glide(card, from, to) {
  const { distance, translate } = offset(from, to);
  if (distance > 1) card.animate({ translate: [translate, "0 0"] }, GLIDE);
}

function flyAway(pile, seat) {
  if (!pile) return;
  const ghost = pile.appendChild(cardBack());
  const { translate } = offset(boxOf(seat), boxOf(ghost));
  const flight = { translate: ["0 0", translate], scale: [1, 0.4], opacity: [1, 1, 0] };
  ghost.animate(flight, { ...GLIDE, duration: 360 }).onfinish = () => ghost.remove();
}
