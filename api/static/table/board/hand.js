// The viewer's own hand, with the name and the sort buttons above it.

import { cardName } from "../ui/card-names.js";
import { card } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { focusedAmong, moveTabStop } from "../ui/focus.js";
import { chooseOrder, chosenOrder, ordersFor, sortHand } from "./hand-order.js";
import { nameplate } from "./seats.js";

/** Without a `picker` (see play/turn.js) the cards are only there to look at. */
export function ownHand(game, events, { picker, redraw }) {
  function sort(order) {
    chooseOrder(game, order);
    redraw();
  }
  const held = heldCards(game, events);
  const slots = picker ? pickableSlots(held, picker) : held.map(idleSlot);
  return [
    h(
      "div.dock-top",
      nameplate(game, game.seats[game.you]),
      switcher("Sort by", ordersFor(game), chosenOrder(game), sort),
    ),
    h(
      "div.hand",
      {
        role: picker ? "toolbar" : "group",
        "aria-label": "Hand",
        onkeydown: picker && moveTabStop,
      },
      slots,
    ),
  ];
}

/** With two packs a hand can hold one face twice, so each card gets an id. */
function heldCards(game, events) {
  const { hand, best_melds, phase, turn } = game.deal;
  const drawn =
    phase === "play" && turn === game.you && events.findLast(({ type }) => type === "card_drawn");
  const seen = [];
  const groups = sortHand(hand, chosenOrder(game), best_melds);
  return groups.flatMap((group) =>
    group.map((code, place) => {
      const copies = seen.filter((each) => each === code).length;
      const startsGroup = place === 0 && seen.length > 0;
      const [isMelded, isNew] = [group !== groups.at(-1), drawn?.card === code && copies === 0];
      seen.push(code);
      return { id: `${code}.${copies}`, code, startsGroup, isMelded, isNew };
    }),
  );
}

function idleSlot(held) {
  return h("span.slot", { class: marks(held), "data-key": held.id }, card(held.code));
}

/** One card is in the tab order, and the arrow keys reach the others. */
function pickableSlots(cards, picker) {
  const tabStop = focusedAmong(cards, ({ id }) => id) ?? cards.find(picker.isPicked) ?? cards[0];
  return cards.map((held) => {
    const fits = picker.fitsTable(held);
    const leaves = picker.knockLeaves(held);
    const canKnock = Number.isInteger(leaves);
    const notes = [
      held.isNew && "just drawn",
      held.isMelded && "in a meld",
      fits && "can go on the table",
      canKnock && `knocking with it leaves ${leaves}`,
    ];
    const attributes = {
      class: [...marks(held), fits && "fits"],
      "data-key": held.id,
      "data-home": held === tabStop,
      "data-repeats": true,
      tabindex: held === tabStop ? 0 : -1,
      "aria-label": cardName(held.code),
      "aria-description": notes.filter(Boolean).join(", ") || null,
      "aria-pressed": picker.isPicked(held),
      "aria-disabled": !picker.canPick(held),
      onclick: () => picker.toggle(held),
    };
    return h("button.slot", attributes, card(held.code), canKnock && h("span.leaves", leaves));
  });
}

function marks({ startsGroup, isMelded, isNew }) {
  return [startsGroup && "starts-group", isMelded && "melded", isNew && "new"];
}
