// The count at the end of a deal: every hand face up, and who scores what.

import { avatar } from "../ui/avatar.js";
import { cardChip, fan } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { programTag } from "../ui/names.js";
import { inWords, plural, seatName } from "../ui/words.js";
import { dealEvents } from "./board.js";
import { sortHand } from "./hand-order.js";
import { resignedTag } from "./seats.js";

const HEADLINES = {
  went_out: "went out",
  knock: "won the knock",
  gin: "went gin",
  undercut: "undercut the knock",
};

/** The `deal_ended`, `deal_scored` and any `knocked` event of the deal that `game` is in. */
export function countOf(game, events) {
  const inDeal = (wanted) => dealEvents(game, events).find(({ type }) => type === wanted);
  return { ended: inDeal("deal_ended"), scored: inDeal("deal_scored"), knock: inDeal("knocked") };
}

export function countHeadline(game, { ended, scored }) {
  if (scored.winner === null) return `Deal ${scored.deal} is blocked: nobody scores`;
  const winner = h("bdi", seatName(game, scored.winner));
  return [winner, ` ${HEADLINES[ended.reason]} for ${plural(scored.points, "point")}`];
}

export function countSheet(game, count) {
  const rows = game.seats.map((seat) => countRow(game, seat, count));
  return [
    count.scored.winner === null ? h("p", game.deal.score.reason) : sum(game.deal.score),
    h("ul.count", rows),
  ];
}

function sum({ lines, points }) {
  const line = (label, value) => h("div", h("dt", label), h("dd", value));
  return h(
    "dl.sum",
    lines.map((each, index) => line(inWords(each.label), `${index ? "+" : ""}${each.points}`)),
    lines.length > 1 && line("Total", points),
  );
}

function countRow(game, seat, { ended, scored, knock }) {
  const won = scored.winner === seat.seat;
  const arrangement = ended.arrangements?.[seat.seat];
  const shown = arrangement
    ? arranged(arrangement, ended.arrangements[knock?.seat])
    : leftOver(ended.hands[seat.seat], game.deal.score.hands[seat.seat]);
  return h(
    "li",
    { class: won && "won" },
    avatar(seat),
    h("span.name", h("bdi", seatName(game, seat.seat)), programTag(seat.player), resignedTag(seat)),
    h(
      "span.total",
      won && h("b.gain", `+${scored.points} `),
      "total ",
      h("b", scored.scores[seat.seat]),
    ),
    h("div.shown", shown),
  );
}

function leftOver(hand, points) {
  if (hand.length === 0) return h("span.muted", "No cards left");
  return [fan(sortHand(hand, "rank").flat()), h("span.worth", "= ", h("b", points))];
}

function arranged({ melds, lay_offs, unmatched, deadwood }, knocker) {
  const group = (cards, caption) => h("figure", cards, h("figcaption.caption", caption));
  const loose = sortHand(unmatched, "rank").flat();
  return [
    melds.map((meld) => group(fan(meld), "Meld")),
    knocker?.melds.map((meld, id) => {
      const laid = lay_offs.filter((each) => each.meld === id).map(({ card }) => card);
      return (
        laid.length > 0 &&
        group(extended(meld, laid), ["Laid off ", h("span.chips", laid.map(cardChip))])
      );
    }),
    group(loose.length > 0 && fan(loose), ["Deadwood ", h("b", deadwood)]),
  ];
}

/** The knocker's meld with the cards that it took. Its own cards are dimmed. */
function extended(meld, laid) {
  const cards = fan(sortHand([...meld, ...laid], "rank").flat());
  for (const card of cards.children)
    card.classList.toggle("dimmed", meld.includes(card.dataset.key));
  return cards;
}
