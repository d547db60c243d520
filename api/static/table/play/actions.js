// Under the hand: the prompt, and a button for each move that is ready.

import { h } from "../ui/dom.js";
import { hintButton } from "./hint.js";
import { moveLabel } from "./move-labels.js";
import { alerts, prompt } from "./prompt.js";

export function actionBar(turn, events) {
  const { game, ready, possible } = turn;
  const kindOf = (move) => move.source ?? move.type;
  // Giving a card or a turn away is highlighted only when there is nothing else to do with it.
  const givesAway = ({ type }) => type === "discard" || type === "pass";
  const buttons = [...new Set(ready.map(kindOf))].map((kind) => {
    const moves = ready.filter((move) => kindOf(move) === kind);
    const primary = !givesAway(moves[0]) || possible.every(givesAway);
    const onclick = () => turn.playOneOf(moves);
    const attributes = { class: primary && "primary", "data-key": kind, onclick };
    const { note } = turn.adviceOn(moves[0]);
    return h(
      "button.action",
      attributes,
      h("span", moveLabel(moves[0], game)),
      note && h("small", note),
    );
  });
  return h(
    "div.action-bar",
    alerts(turn, events),
    prompt(turn),
    h("div.actions", { role: "group", "aria-label": "Moves" }, buttons),
    hintButton(turn),
    h("div.new-group", "New group"),
  );
}
