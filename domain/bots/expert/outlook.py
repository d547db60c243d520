"""Where the cards that a seat cannot see probably are, and when they may come to it."""

from typing import NamedTuple

from .bags import JOKER, Bag, with_cards
from .masks import PACK, each
from .opponent import Opponent, holdings

ROUNDS_AHEAD = 4
PATIENCE = 0.65  # What a card is worth if it comes one round later.


class Stock(NamedTuple):
    unseen: int  # In the stock or in a hand.
    duplicates: int  # With two packs: the cards of which both copies are unseen.
    jokers: int  # How many are unseen.
    blind: int  # How many draws are of unseen cards.
    then: list[int]  # The cards that follow those: a pile is turned over in the order it lies.


class Hands(NamedTuple):
    """For each card, the chance that it is held by:"""

    next_rival: list[float]
    closest_rival: list[float]  # The one with the fewest cards.
    any_opponent: list[float]


class Draws(NamedTuple):
    """For each card, the chance that it comes with the next draw, and in the next few rounds.

    The joker is card 52.
    """

    at_once: list[float]
    soon: list[float]
    live: int
    coming: int  # The known cards that the seat draws if everybody keeps to the stock.


def stock_of(
    seen: Bag, opponents: list[Opponent], decks: int, jokers: int, blind: int, then: list[int]
) -> Stock:
    """`seen` is every card whose place the seat knows, apart from those in the others' hands."""
    for opponent in opponents:
        seen, jokers = with_cards(seen, opponent.known), jokers - opponent.jokers
    never, not_twice = PACK & ~seen.cards, PACK & ~seen.duplicates
    unseen, duplicates = (never, 0) if decks == 1 else (not_twice, never)
    return Stock(unseen, duplicates, jokers - seen.jokers, blind, then)


def read_hands(
    opponents: list[Opponent], stock: Stock, starts: int, clues: list[list[float]]
) -> Hands:
    """The opponents come in the order in which they play."""
    held = [
        holdings(opponent, stock.unseen, stock.duplicates, starts, clues) for opponent in opponents
    ]
    sizes = [opponent.cards for opponent in opponents]
    anyone = held[0].copy()
    for hand in held[1:]:
        for card in range(52):
            anyone[card] += hand[card]
    return Hands(held[0], held[sizes.index(min(sizes))], anyone)


def foresee(stock: Stock, hands: Hands, seats: int, wait: int) -> Draws:
    """The draws of a seat whose turn comes after `wait` cards have left the stock."""
    at_once, soon, left = [0.0] * 53, [0.0] * 53, [0.0] * 53
    unseen = stock.unseen | (JOKER if stock.jokers else 0)
    live, coming, horizon = unseen, 0, wait + seats * ROUNDS_AHEAD
    for depth in range(stock.blind, min(horizon, stock.blind + len(stock.then))):
        known = stock.then[depth - stock.blind]
        soon[known] += _reach(wait - depth, seats)
        at_once[known] += depth == wait
        live |= 1 << known
        if (wait - depth) % seats == 0:
            coming |= 1 << known
    blind_reach = 0.0
    for place in range(min(horizon, stock.blind)):
        blind_reach += _reach(wait - place, seats)
    for card in each(stock.unseen):
        left[card] = max(1 + (stock.duplicates >> card & 1) - hands.any_opponent[card], 0.02)
    left[52] = stock.jokers
    in_stock = max(sum(left), 1.0)
    for card in each(unseen):
        soon[card] += blind_reach * left[card] / in_stock
        at_once[card] += (wait < stock.blind) * left[card] / in_stock
    return Draws(at_once, soon, live, coming)


def closing(discards_left: int, seats: int) -> list[float]:
    """Features for how near the deal is to being blocked."""
    rounds = (discards_left - 1) // seats
    return [max(1 - discards_left / (6 * seats), 0.0), discards_left == 1, rounds == 0, rounds == 1]


def expected_points(held: list[float]) -> float:
    amount = 0.0
    for card in range(52):
        amount += held[card] * min(card % 13 + 1, 10)
    return amount


def likely(held: list[float]) -> int:
    """The cards that a hand holds with a chance of over 60%."""
    cards = 0
    for card in range(52):
        if held[card] > 0.6:
            cards |= 1 << card
    return cards


def appeal(card: int, held: list[float], starts: int) -> tuple[float, float]:
    """How likely a hand is to make a set with this card, and how likely a run."""
    number = card.bit_length() - 1
    one, two, three = held[(number + 13) % 52], held[(number + 26) % 52], held[(number + 39) % 52]
    ace, as_run = number - number % 13, 0.0
    for low, other, last in ((0, 1, 2), (-1, -1, 1), (-2, -2, -1)):
        if starts >> (number + low) % 13 & 1:
            as_run += held[ace + (number + other) % 13] * held[ace + (number + last) % 13]
    return min(one * two + one * three + two * three, 1.0), min(as_run, 1.0)


def _reach(lead: int, seats: int) -> float:
    """The worth of the card `lead` places above a seat's own: it may be discarded to the seat."""
    drawn_by = lead % seats
    share = 1.0 if drawn_by == 0 else 0.55 if drawn_by == 1 else 0.15
    return share * PATIENCE ** ((drawn_by - lead) // seats) / 3
