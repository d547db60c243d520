// The melds on the table.

import { cardNames } from "../ui/card-names.js";
import { fan } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { inWords, seatName } from "../ui/words.js";
import { target } from "./target.js";

/** `offers.meld(id)` is what a click on that meld does, if anything. */
export function melds(game, offers) {
  if (game.deal.melds.length === 0) return null;
  const items = game.deal.melds.map((meld) =>
    h(
      "li",
      { "data-key": `${game.deal.number}.${meld.id}`, "data-meld": meld.id },
      meldOnTable(meld, offers.meld?.(meld.id)),
      h("bdi.caption", seatName(game, meld.seat)),
    ),
  );
  return h("ul.melds", { "aria-label": "Melds" }, items);
}

function meldOnTable({ kind, cards }, offer) {
  const label = `${inWords(kind)}: ${cardNames(cards)}`;
  return target(".meld", offer?.isLegal ? `Play on ${label}` : label, offer, fan(cards));
}
