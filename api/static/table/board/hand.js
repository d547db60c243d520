// The viewer's own hand, with the name and the tools above it.

import { cardName } from "../ui/card-names.js";
import { card } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { switcher } from "../ui/fields.js";
import { focusedAmong, moveTabStop } from "../ui/focus.js";
import { chooseOrder, chosenOrder, codeOf, copyOf, ordersFor, sortedHand } from "./hand-order.js";
import { nameplate } from "./seats.js";

// A hand of more cards than this has smaller ones, or more rows. See hand.css.
const LENGTHS = { long: 8, "very-long": 11, huge: 20, vast: 36 };

/** A hand that is only there to look at. */
export function idleHand(game, events, redraw) {
  function sort(order) {
    chooseOrder(game, order);
    redraw();
  }
  const slot = (held) =>
    h("span.slot", { class: marks(held), "data-key": held.id }, card(held.code));
  const slots = heldCards(game, events, sortedHand(game)).map(slot);
  const tools = switcher("Sort by", ordersFor(game), chosenOrder(game), sort);
  return hand(game, tools, { role: "group" }, slots);
}

/** A hand to play from. For `turn`, see play/turn.js. */
export function playableHand(turn, events, tools, onKey) {
  const { game, arrangement } = turn;
  const cards = heldCards(game, events, arrangement.groups);
  const tabStop =
    focusedAmong(cards, ({ id }) => id) ?? cards.find(({ id }) => turn.isPicked(id)) ?? cards[0];
  function onkeydown(event) {
    moveTabStop(event);
    onKey(event);
  }
  const fitting = turn.fitting(cards.map(({ id }) => id));
  const slot = (held) => pickableSlot(held, turn, held === tabStop, fitting.includes(held.id));
  return hand(game, tools, { role: "toolbar", onkeydown }, cards.map(slot));
}

function hand(game, tools, attributes, slots) {
  const length = Object.keys(LENGTHS).filter((name) => slots.length > LENGTHS[name]);
  return [
    h("div.dock-top", nameplate(game, game.seats[game.you]), tools),
    h(
      "div.hand",
      { class: length, "aria-label": "Hand", ...attributes },
      length.includes("long") && !length.includes("huge") ? withRowBreak(slots) : slots,
    ),
  ];
}

/** The first row ends between two groups, if that leaves the rows nearly even. */
function withRowBreak(slots) {
  const middle = Math.ceil(slots.length / 2);
  const startsGroup = (index) => slots[index].matches(".starts-group");
  const place = [middle, middle - 1, middle + 1].find(startsGroup) ?? middle;
  return slots.toSpliced(place, 0, h("span.row-break"));
}

function heldCards(game, events, groups) {
  const { best_melds, wild_cards, phase, turn } = game.deal;
  const drawn =
    phase === "play" && turn === game.you && events.findLast(({ type }) => type === "card_drawn");
  const oldestFirst = groups.flat().sort((a, b) => copyOf(a) - copyOf(b));
  const melded = idsOf(best_melds?.flat() ?? [], oldestFirst);
  const newest = idsOf(drawn ? (drawn.cards ?? [drawn.card]) : [], oldestFirst.toReversed());
  return groups.flatMap((group, number) =>
    group.map((id, place) => ({
      id,
      code: codeOf(id),
      startsGroup: place === 0 && number > 0,
      isMelded: melded.includes(id),
      isNew: newest.includes(id),
      isWild: wild_cards?.includes(codeOf(id)),
    })),
  );
}

/** An id for each of the cards. Of two like cards, it takes the one that comes first in `ids`. */
function idsOf(codes, ids) {
  const found = [];
  for (const code of codes) {
    found.push(ids.find((id) => codeOf(id) === code && !found.includes(id)));
  }
  return found;
}

/** One card is in the tab order, and the arrow keys reach the others. */
function pickableSlot(held, turn, isTabStop, fits) {
  const show = turn.showWith(held.id);
  const notes = [
    held.startsGroup && "starts a group",
    held.isNew && "just drawn",
    held.isWild && "wild",
    held.isMelded && "in a meld",
    fits && "can go on the table",
    show && `${show.move.type.replace(/e?$/, "ing")} with it leaves ${show.deadwood}`,
  ];
  const attributes = {
    class: [...marks(held), fits && "fits"],
    "data-key": held.id,
    "data-home": isTabStop,
    "data-repeats": true,
    tabindex: isTabStop ? 0 : -1,
    "aria-label": cardName(held.code),
    "aria-description": notes.filter(Boolean).join(", ") || null,
    "aria-pressed": turn.isPicked(held.id),
    onclick: () => turn.toggle(held.id),
  };
  return h("button.slot", attributes, card(held.code), show && h("span.leaves", show.deadwood));
}

function marks({ startsGroup, isMelded, isNew }) {
  return [startsGroup && "starts-group", isMelded && "melded", isNew && "new"];
}
