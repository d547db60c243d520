"""Basic Rummy on masks, under every house rule but `empty_stock`: the pile is turned over."""

from dataclasses import dataclass
from typing import NamedTuple

from rommi.domain.bots.expert.bags import EMPTY, JOKER, Bag, all_points, minus, size, with_cards
from rommi.domain.bots.expert.masks import ACES, ranks
from rommi.domain.bots.expert.openings import NO_OPENINGS, Openings, fitting, joined
from rommi.domain.bots.expert.opponent import (
    Opponent,
    note_discard,
    note_draw,
    note_gained,
    note_played,
)
from rommi.domain.bots.expert.outlook import Stock, stock_of
from rommi.domain.bots.expert.rummy_hand import HouseRules
from rommi.domain.bots.expert.rummy_steps import (
    DISCARD,
    MELD,
    PILE,
    STOCK,
    SWAP,
    Position,
    Step,
    meld_for,
    openings_after,
)
from rommi.domain.bots.expert.standing import NOBODY, WENT_OUT, Result


class Meld(NamedTuple):
    openings: Openings
    cards: int  # How many.
    jokers: int


@dataclass
class RummyDeal:
    rules: HouseRules
    hands: list[Bag]
    seats: list[Opponent]  # What each seat has shown.
    opened: list[bool]
    stock: list[int]  # Its top card first.
    pile: list[int]  # Its top card last.
    melds: list[Meld]
    seat: int
    turns_left: int
    openings: Openings = NO_OPENINGS
    on_table: Bag = EMPTY
    turned_over: bool = False
    # The rest is about this turn, or about the last until the seat has drawn.
    drawn: bool = False
    taken: int = 0
    may_meld: bool = True
    opened_earlier: bool = False


def new_deal(rules: HouseRules, seats: int, pack: list[int], first: int, turns: int) -> RummyDeal:
    """A deal from a pack whose top card is first."""
    each = 10 if seats == 2 else 7 if seats <= 4 else 6
    hands, dealt = [EMPTY] * seats, seats * each
    for place in range(dealt):
        seat = (first + place) % seats
        hands[seat] = with_cards(hands[seat], 1 << pack[place])
    shown, melds = [Opponent(each) for _ in range(seats)], [Meld(NO_OPENINGS, 0, 0)][:0]
    stock, pile, opened = pack[dealt + 1 :], [pack[dealt]], [False] * seats
    return RummyDeal(rules, hands, shown, opened, stock, pile, melds, first, turns)


def position_of(deal: RummyDeal) -> Position:
    return Position(deal.hands[deal.seat], deal.openings, deal.opened[deal.seat])


def opponents_of(deal: RummyDeal) -> list[Opponent]:
    return deal.seats[deal.seat + 1 :] + deal.seats[: deal.seat]


def stock_seen(deal: RummyDeal) -> Stock:
    """What the seat in turn knows of the cards to come."""
    then = deal.stock + deal.pile if deal.turned_over else deal.pile
    seen = _together(deal.on_table, deal.hands[deal.seat])
    for card in then:
        seen = with_cards(seen, 1 << card)
    blind = 0 if deal.turned_over else len(deal.stock)
    return stock_of(seen, opponents_of(deal), deal.rules.decks, deal.rules.jokers, blind, then)


def barred(deal: RummyDeal) -> int:
    """The card just taken, if the seat still holds it and has anything else to discard."""
    hand = deal.hands[deal.seat]
    held = hand.cards | (JOKER if hand.jokers else 0)
    return deal.taken & held if held != deal.taken else 0


def play(deal: RummyDeal, step: Step) -> None:
    seat, shown = deal.seat, deal.seats[deal.seat]
    deal.hands[seat] = minus(deal.hands[seat], step.cards)
    if step.kind in (STOCK, PILE):
        _draw(deal, step.kind == PILE)
    elif step.kind == DISCARD:
        deal.pile.append(step.faces.bit_length() - 1)
        note_discard(shown, step.faces, fitting(deal.openings))
        deal.seat, deal.drawn = (seat + 1) % len(deal.seats), False
        deal.turns_left -= 1
    else:
        _put_down(deal, step)
    shown.cards = size(deal.hands[seat])


def has_ended(deal: RummyDeal) -> bool:
    return not deal.turns_left or EMPTY in deal.hands


def result_of(deal: RummyDeal) -> Result:
    if EMPTY not in deal.hands:
        return Result(NOBODY, WENT_OUT, 0)
    doubled = deal.rules.rummy_bonus and not deal.opened_earlier
    points = sum([all_points(hand) for hand in deal.hands])
    return Result(deal.hands.index(EMPTY), WENT_OUT, points * (1 + doubled))


def _draw(deal: RummyDeal, takes: bool) -> None:
    seat, top = deal.seat, 1 << deal.pile[-1]
    note_draw(deal.seats[seat], top, takes)
    if not takes and not deal.stock:
        deal.stock, deal.pile, deal.turned_over = deal.pile, deal.stock, True
    card = 1 << (deal.pile.pop() if takes else deal.stock.pop(0))
    if deal.turned_over and not takes:
        note_gained(deal.seats[seat], card)
    deal.hands[seat] = with_cards(deal.hands[seat], card)
    deal.drawn, deal.taken, deal.may_meld = True, top if takes else 0, True
    deal.opened_earlier = deal.opened[seat]


def _put_down(deal: RummyDeal, step: Step) -> None:
    seat, rules = deal.seat, deal.rules
    note_played(deal.seats[seat], step.cards)
    deal.opened[seat], deal.on_table = True, _together(deal.on_table, step.cards)
    if step.kind == MELD:
        deal.melds.append(Meld(openings_after(rules, NO_OPENINGS, step), 3, step.cards.jokers))
        deal.may_meld = rules.multiple_melds
    else:
        number = meld_for(step, [meld.openings for meld in deal.melds])
        deal.melds[number] = _added_to(rules, deal.melds[number], step)
    if step.kind == SWAP:
        deal.hands[seat] = with_cards(deal.hands[seat], JOKER)
        deal.on_table = minus(deal.on_table, Bag(0, 0, 1))
        note_gained(deal.seats[seat], JOKER)
    deal.openings = NO_OPENINGS
    for meld in deal.melds:
        deal.openings = joined(deal.openings, meld.openings)


def _added_to(rules: HouseRules, meld: Meld, step: Step) -> Meld:
    above, below, fourth, swaps = meld.openings
    if step.kind != SWAP:
        above, below, fourth, swaps = openings_after(rules, meld.openings, step)
        if meld.cards == 12:
            above = below = 0
        return Meld(
            Openings(above, below, fourth, swaps), meld.cards + 1, meld.jokers + step.cards.jokers
        )
    if meld.jokers == 1:
        swaps = 0
    if rules.distinct_suits or swaps != ranks(step.faces) * ACES:
        swaps &= ~step.faces
    if rules.distinct_suits:
        fourth &= ~step.faces
    return Meld(Openings(above, below, fourth, swaps), meld.cards, meld.jokers - 1)


def _together(one: Bag, other: Bag) -> Bag:
    both = with_cards(with_cards(one, other.cards), other.duplicates)
    return Bag(both.cards, both.duplicates, one.jokers + other.jokers)
