// The deal so far, newest first. A screen reader reads each line out as it is added.

import { h } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { narrate } from "./narration.js";

const LINES = 60;

export function historyPanel(game, events) {
  const lines = events
    .slice(-LINES)
    .reverse()
    .map((event) => {
      const words = narrate(event, game);
      return words && h("li", { "data-key": event.seq }, words);
    });
  const log = { role: "log", "aria-label": "Moves, newest first", tabindex: 0 };
  return panel("This deal", h("div.history", log, h("ol", lines)));
}
