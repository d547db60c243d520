// The replay's controls: buttons, a slider and keys.

import { narrate } from "../board/narration.js";
import { h, icon } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { seatName } from "../ui/words.js";

const KEYS = {
  ArrowLeft: (playhead) => playhead.step(-1),
  ArrowRight: (playhead) => playhead.step(1),
  PageUp: (playhead) => playhead.previousDeal(),
  PageDown: (playhead) => playhead.nextDeal(),
  Home: (playhead) => playhead.moveTo(playhead.first),
  End: (playhead) => playhead.moveTo(playhead.last),
};

export function obeyKeys(playhead, signal) {
  function onKey(event) {
    // These have their own use for the same keys.
    const elsewhere =
      event.target.closest("select, dialog, .results") || event.altKey || event.metaKey;
    if (elsewhere || !(event.key in KEYS)) return;
    event.preventDefault();
    KEYS[event.key](playhead);
  }
  document.addEventListener("keydown", onKey, { signal });
}

export function transport(playhead, game, events) {
  const button = (label, picture, style, onclick) =>
    h(
      "button.round",
      { class: style, "aria-label": label, title: label, "data-repeats": true, onclick },
      icon(`icon-${picture}`),
    );
  const [label, picture] = playhead.playing ? ["Pause", "pause"] : ["Play", "play"];
  return h(
    "section.transport",
    { "aria-label": "Replay controls" },
    h(
      "p.happening",
      { role: "status" },
      events.map((event) => narrate(event, game)).findLast(Boolean),
    ),
    slider(playhead),
    h(
      "div.steps",
      button("Previous deal", "skip", "backwards", () => playhead.previousDeal()),
      button("Back", "step", "backwards", () => playhead.step(-1)),
      button(label, picture, "primary", () => playhead.togglePlay()),
      button("Forward", "step", null, () => playhead.step(1)),
      button("Next deal", "skip", null, () => playhead.nextDeal()),
    ),
    seatMenu(playhead, game),
  );
}

function slider(playhead) {
  const { first, last, at } = playhead;
  return h("input", {
    type: "range",
    min: first,
    max: last,
    value: at,
    "aria-label": "Position",
    "aria-valuetext": `Step ${at - first + 1} of ${last - first + 1}`,
    oninput: ({ target }) => playhead.moveTo(target.valueAsNumber),
  });
}

function seatMenu(playhead, game) {
  const seats = game.seats.map(({ seat }) => [seat, `As ${seatName(game, seat)}`]);
  const onchange = ({ target }) =>
    playhead.lookFrom(target.value === "all" ? "all" : Number(target.value));
  const attributes = { "aria-label": "Point of view", onchange };
  return select(attributes, [["all", "All cards open"], ...seats], playhead.seat);
}
