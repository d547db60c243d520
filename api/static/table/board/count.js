// The count at the end of a deal: every hand face up, and who scores what.

import { avatar } from "../ui/avatar.js";
import { fan } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { plural, seatName } from "../ui/words.js";
import { sortHand } from "./hand-order.js";

const HEADLINES = {
  went_out: "went out",
  knock: "won the knock",
  gin: "went gin",
  undercut: "undercut the knock",
};

/** A `deal_scored` event together with its `deal_ended`, which has the hands. */
export function countOf(scored, events) {
  const ended = events.find(({ type, deal }) => type === "deal_ended" && deal === scored.deal);
  return { ended, scored };
}

export function countHeadline(game, { ended, scored }) {
  if (scored.winner === null) return `Deal ${scored.deal} is blocked: nobody scores`;
  const winner = h("bdi", seatName(game, scored.winner));
  return [winner, ` ${HEADLINES[ended.reason]} for ${plural(scored.points, "point")}`];
}

export function countSheet(game, count) {
  return h(
    "ul.count",
    game.seats.map((seat) => countRow(game, seat, count)),
  );
}

function countRow(game, seat, { ended, scored }) {
  const won = scored.winner === seat.seat;
  const arrangement = ended.arrangements?.[seat.seat];
  return h(
    "li",
    { class: won && "won" },
    avatar(seat),
    h("bdi.name", seatName(game, seat.seat)),
    h(
      "span.total",
      won && h("b.gain", `+${scored.points} `),
      "total ",
      h("b", scored.scores[seat.seat]),
    ),
    h("div.shown", arrangement ? arranged(arrangement) : leftOver(ended.hands[seat.seat])),
  );
}

function leftOver(hand) {
  return hand.length ? fan(sortHand(hand, "rank").flat()) : h("span.muted", "No cards left");
}

function arranged({ melds, lay_offs, unmatched, deadwood }) {
  const group = (cards, caption) =>
    h("figure", cards.length > 0 && fan(cards), h("figcaption.caption", caption));
  return [
    melds.map((meld) => group(meld, "Meld")),
    lay_offs.length > 0 &&
      group(
        lay_offs.map(({ card }) => card),
        "Laid off",
      ),
    group(sortHand(unmatched, "rank").flat(), ["Deadwood ", h("b", deadwood)]),
  ];
}
