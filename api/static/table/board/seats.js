// The players round the table: name, score, cards, and what each did last.

import { avatar } from "../ui/avatar.js";
import { cardBack, fan } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { linkedSeat, programTag } from "../ui/names.js";
import { plural, seatName } from "../ui/words.js";
import { clock } from "./clock.js";
import { sortHand } from "./hand-order.js";
import { lastTurn } from "./narration.js";

/** Clockwise from the viewer, so that play passes from left to right. */
export function otherSeats(game, events) {
  const { seats, you, deal } = game;
  const others = you === null ? seats : [...seats.slice(you + 1), ...seats.slice(0, you)];
  const style = [others.length > 2 && "crowded", deal.hands && "open-hands"];
  const tiles = others.map((seat) => seatTile(game, seat, events));
  return h("ul.seats", { class: style, "aria-label": "Players" }, tiles);
}

export function nameplate(game, seat) {
  const inTurn = game.deal.turn === seat.seat;
  return h(
    "div.nameplate",
    { class: inTurn && "in-turn" },
    avatar(seat),
    seat.seat === game.you ? h("bdi.name", seatName(game, seat.seat)) : linkedSeat(game, seat),
    h(
      "span.facts",
      h("span.score", h("b", seat.score), " pts"),
      game.deal.dealer === seat.seat &&
        h("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
      programTag(seat.player),
      resignedTag(seat),
      inTurn && [h("span.unseen", "in turn"), clock(game.deal.deadline)],
    ),
  );
}

export function resignedTag({ resigned, forfeited }) {
  return resigned && h("span.tag", forfeited ? "timed out" : "resigned");
}

function seatTile(game, seat, events) {
  const open = game.deal.hands?.[seat.seat];
  return h(
    "li.seat",
    {
      class: [`seat-${seat.seat}`, game.deal.turn === seat.seat && "in-turn"],
      "data-key": seat.seat,
      "data-seat": seat.seat,
    },
    nameplate(game, seat),
    open ? fan(sortHand(open, "suit").flat()) : closedHand(seat.cards),
    h("p.last-turn", lastTurn(events, seat.seat)),
  );
}

function closedHand(count) {
  const backs = h("span.backs", Array.from({ length: count }, cardBack));
  return h("div.closed-hand", backs, h("span", plural(count, "card")));
}
