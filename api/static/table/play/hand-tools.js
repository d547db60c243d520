// Arranging the hand without dragging: by buttons, and by keys.

import { ordersFor } from "../board/hand-order.js";
import { h, icon } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** The orders to choose from, or with cards picked, the ways to move them. */
export function handTools(turn, redraw) {
  const { game, arrangement, picked } = turn;
  if (picked.length === 0) {
    const orders = [...ordersFor(game), ...(arrangement.exists ? [["own", "Own"]] : [])];
    return switcher("Sort by", orders, arrangement.order, (order) => {
      arrangement.choose(order);
      redraw();
    });
  }
  function nudgeButton(label, step) {
    function onclick() {
      arrangement.nudge(picked, step);
      redraw();
    }
    const attributes = { "aria-label": label, title: label, "data-repeats": true, onclick };
    return h("button", { class: step < 0 && "backwards", ...attributes }, icon("icon-step"));
  }
  return h(
    "div.arranger.switcher",
    { role: "group", "aria-label": "Picked cards" },
    nudgeButton("Move left", -1),
    nudgeButton("Move right", 1),
    h("button", { onclick: () => group(turn, picked) }, "Group"),
    h("button", { onclick: () => turn.pick([]) }, "Unpick"),
  );
}

/** For `keydown` in the hand. The keys act on the picked cards, or else on the one in focus. */
export function arrangeByKey(event, turn, redraw) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const cards = turn.picked.length > 0 ? turn.picked : [event.target.dataset.key];
  if (event.key === "Escape") turn.pick([]);
  else if (event.key.toLowerCase() === "g") group(turn, cards);
  else if (event.shiftKey && event.key in STEPS) {
    turn.arrangement.nudge(cards, STEPS[event.key]);
    redraw();
  }
}

function group(turn, cards) {
  turn.arrangement.group(cards);
  turn.pick([]);
}
