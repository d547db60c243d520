// The count at the end of a deal: every hand face up, and who scores what.

import { avatar } from "../ui/avatar.js";
import { cardChip, fan, withChips } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { programTag } from "../ui/names.js";
import { inWords, number, plural, seatName, signed } from "../ui/words.js";
import { dealEvents, markWild } from "./board.js";
import { sortHand } from "./hand-order.js";
import { statusTag } from "./seats.js";

// By the reason that a deal ended for. Any other gets a plain headline.
const HEADLINES = {
  went_out: "went out",
  knock: "won the knock",
  gin: "went gin",
  undercut: "undercut the knock",
  declared: "declared",
  dropped: "is the last one in the deal",
};

const CARDS_BESIDE_A_NAME = 10;

/** The events that the count of the deal that `game` is in is made from. */
export function countOf(game, events) {
  const inDeal = (wanted) => dealEvents(game, events).find(({ type }) => type === wanted);
  return { ended: inDeal("deal_ended"), scored: inDeal("deal_scored"), knock: inDeal("knocked") };
}

export function countHeadline(game, { ended, scored }) {
  const isShared = hasSeveralSums(game.deal.score);
  if (scored.winner === null) {
    return `Deal ${scored.deal} ${isShared ? "has no winner" : "is blocked: nobody scores"}`;
  }
  return [
    h("bdi", seatName(game, scored.winner)),
    ` ${HEADLINES[ended.reason] ?? "won the deal"}`,
    !isShared && ` for ${plural(scored.points, "point")}`,
  ];
}

/** If the winner alone scores, that sum heads the sheet. Otherwise each seat has its own. */
export function countSheet(game, count) {
  const { score } = game.deal;
  const wasDealtIn = ({ seat, out }) => !out || count.ended.hands[seat].length > 0;
  const rows = game.seats.filter(wasDealtIn).map((seat) => countRow(game, seat, count));
  const arePenalties = game.wins === "lowest" && score.seats.some(({ points }) => points);
  const notes = [score.reason, arePenalties && "The fewer points, the better."];
  return [
    notes.some(Boolean) && h("p", notes.filter(Boolean).join(" ")),
    !hasSeveralSums(score) && sum(score),
    markWild(h("ul.count", rows), game),
  ];
}

const hasSeveralSums = ({ seats, winner }) =>
  seats.some(({ lines }, seat) => lines.length > 0 && seat !== winner);

function sum({ lines, points }) {
  const line = (label, value) => h("div", h("dt", withChips(inWords(label))), h("dd", value));
  const term = (each, index) => line(each.label, index ? signed(each.points) : number(each.points));
  const total = lines.length > 1 && line("Total", number(points));
  return lines.length > 0 && h("dl.sum", lines.map(term), total);
}

function countRow(game, seat, count) {
  const { score } = game.deal;
  const own = score.seats[seat.seat];
  const won = score.winner === seat.seat;
  const isShared = hasSeveralSums(score);
  const { hands, arrangements } = count.ended;
  const isStacked = isShared || arrangements || hands[seat.seat].length > CARDS_BESIDE_A_NAME;
  return h(
    "li",
    { class: [won && "won", isStacked && "stacked"] },
    avatar(seat),
    h("span.name", h("bdi", seatName(game, seat.seat)), programTag(seat.player), statusTag(seat)),
    h(
      "span.total",
      (won || isShared) && h("b.gain", `${signed(own.points)} `),
      "total ",
      h("b", number(count.scored.scores[seat.seat])),
    ),
    h("div.shown", shownHand(score, seat, count)),
    isShared && sum(own),
  );
}

function shownHand(score, { seat, dropped }, { ended, knock }) {
  const [hand, arrangement] = [ended.hands[seat], ended.arrangements?.[seat]];
  if (hand.length === 0) return h("span.muted", "No cards left");
  if (arrangement && !dropped) return arranged(arrangement, ended.arrangements[knock?.seat], score);
  if (!hasSeveralSums(score)) {
    return [counted(hand, score), h("span.worth", "= ", h("b", score.hands[seat]))];
  }
  const counts = !dropped && score.seats[seat].lines.length > 0;
  return counts ? counted(hand, score) : fan(byRank(hand));
}

const byRank = (cards) => sortHand(cards, "rank").flat();

/** Cards with the points of each below it. */
function counted(codes, { values }) {
  const cards = fan(byRank(codes));
  for (const card of cards.children) card.dataset.points = values[card.dataset.face];
  return cards;
}

function arranged({ melds, lay_offs, unmatched, deadwood }, knocker, score) {
  const group = (cards, caption) => h("figure", cards, h("figcaption.caption", caption));
  return [
    melds.map((meld) => group(fan(meld), "Meld")),
    knocker?.melds.map((meld, id) => {
      const laid = lay_offs.filter((each) => each.meld === id).map(({ card }) => card);
      return (
        laid.length > 0 &&
        group(extended(meld, laid), ["Laid off ", h("span.chips", laid.map(cardChip))])
      );
    }),
    group(unmatched.length > 0 && counted(unmatched, score), ["Deadwood ", h("b", deadwood)]),
  ];
}

/** The knocker's meld with the cards that it took. Its own cards are dimmed. */
function extended(meld, laid) {
  const cards = fan(byRank([...meld, ...laid]));
  for (const card of cards.children)
    card.classList.toggle("dimmed", meld.includes(card.dataset.key));
  return cards;
}
