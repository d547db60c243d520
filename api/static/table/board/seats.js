// The players round the table: name, score, cards, and what each did last.

import { avatar } from "../ui/avatar.js";
import { cardBack, fan } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { linkedSeat, programTag } from "../ui/names.js";
import { number, plural, seatName } from "../ui/words.js";
import { clock } from "./clock.js";
import { sortHand } from "./hand-order.js";
import { lastTurn } from "./narration.js";

/** Clockwise from the viewer, so that play passes from left to right. Who only watches sees all. */
export function otherSeats(game, events) {
  const { seats, you, deal } = game;
  const others = onlyWatches(game) ? seats : [...seats.slice(you + 1), ...seats.slice(0, you)];
  const style = [others.length > 2 && "crowded", deal.hands && "open-hands"];
  const tiles = others.map((seat) => seatTile(game, seat, events));
  return h("ul.seats", { class: style, "aria-label": "Players" }, tiles);
}

export const onlyWatches = ({ seats, you }) => you === null || seats[you].out;

export function nameplate(game, seat) {
  const inTurn = game.deal.turn === seat.seat;
  return h(
    "div.nameplate",
    { class: inTurn && "in-turn" },
    avatar(seat),
    seat.seat === game.you ? h("bdi.name", seatName(game, seat.seat)) : linkedSeat(game, seat),
    h(
      "span.facts",
      h("span.score", h("b", number(seat.score)), " pts"),
      tablePoints(game.deal, seat),
      game.deal.dealer === seat.seat &&
        h("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
      programTag(seat.player),
      statusTag(seat) || (seat.dropped && h("span.tag", "dropped")),
      inTurn && [h("span.unseen", "in turn"), clock(game.deal.deadline)],
    ),
  );
}

/** Once the deal is scored, these are part of the seat's total. */
function tablePoints({ table_points, score }, { seat }) {
  const points = !score && table_points?.[seat];
  return points > 0 && h("span.table-points", `+${points} laid`);
}

/** Says why a seat can no longer win the game. */
export function statusTag({ resigned, forfeited, out }) {
  if (resigned) return h("span.tag", forfeited ? "timed out" : "resigned");
  return out && h("span.tag", "out");
}

function seatTile(game, seat, events) {
  const open = game.deal.hands?.[seat.seat];
  const idle = seat.dropped || seat.out;
  return h(
    "li.seat",
    {
      class: [`seat-${seat.seat}`, game.deal.turn === seat.seat && "in-turn", idle && "idle"],
      "data-key": seat.seat,
      "data-seat": seat.seat,
    },
    nameplate(game, seat),
    open?.length ? fan(sortHand(open, "suit").flat()) : !idle && closedHand(seat.cards),
    h("p.last-turn", !idle && lastTurn(events, seat.seat)),
  );
}

function closedHand(count) {
  const backs = h("span.backs", Array.from({ length: count }, cardBack));
  return h("div.closed-hand", backs, h("span", plural(count, "card")));
}
