// The games that others are looking for. A row leads to a seek for the same.

import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { seekLink } from "../ui/links.js";
import { gameLength, plural, variantTitle } from "../ui/words.js";
import { clockOf, houseRules } from "./terms.js";

const MAX_ROWS = 6;

/** Without `whenEmpty`, an empty list is not shown at all. */
export function seekerList(variants, whenEmpty) {
  const element = h("div.list");
  const refresh = oneAtATime(async () => {
    const peopleFirst = (await api.seeks()).sort((a, b) => a.programs - b.programs);
    const rows = peopleFirst.slice(0, MAX_ROWS).map((seek) => row(seek, variants));
    patch(element, rows.length ? panel("Others are looking", h("ul.game-list", rows)) : whenEmpty);
  });
  return { element, refresh };
}

export function seekInWords(seek, variants) {
  return [
    variantTitle(seek.variant),
    seek.seats > 2 && plural(seek.seats, "player"),
    gameLength(seek),
    clockOf(seek),
    ...houseRules(seek, variants),
    seek.rated ? "rated" : "unrated",
  ]
    .filter(Boolean)
    .join(" · ");
}

function row(seek, variants) {
  const { variant, programs, waiting, seats, rated, rules } = seek;
  const href = seekLink({ variant, programs, terms: { seats, rated, rules } });
  const people = waiting === 1 ? "1 person" : `${waiting} people`;
  const who = programs ? plural(waiting, "program") : people;
  const summary = h("span.summary", h("b", who), h("small", seekInWords(seek, variants)));
  return h("li", { "data-key": href }, h("a", { href }, summary, h("span.badge.urgent", "Play")));
}
