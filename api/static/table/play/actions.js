// Under the hand: the prompt, and a button for each move that is ready.

import { withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { hintButton } from "./hint.js";
import { moveLabel } from "./move-labels.js";
import { alerts, prompt } from "./prompt.js";

export function actionBar(turn, events) {
  const { game, ready, possible } = turn;
  const kindOf = (move) => (move.count ? "several" : (move.source ?? move.type));
  // Giving a card, a turn or a deal away is highlighted only when there is nothing else to do.
  const givesAway = ({ type }) => ["discard", "pass", "drop"].includes(type);
  const buttons = [...new Set(ready.map(kindOf))].map((kind) => {
    const moves = ready.filter((move) => kindOf(move) === kind);
    const [first] = moves;
    const primary = !givesAway(first) || possible.every(givesAway);
    // A meld waits for the readings that are still being asked for.
    const onclick = () => (kind === "meld" ? turn.attempt({ type: kind }) : turn.playOneOf(moves));
    const attributes = { class: primary && "primary", "data-key": kind, onclick };
    const label = h("span", moveLabel(first, game));
    if (first.count) return h("button.action", attributes, moves.length > 1 ? "Take more…" : label);
    const { note } = turn.adviceOn(first);
    return h("button.action", attributes, label, note && h("small", withChips(note)));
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
