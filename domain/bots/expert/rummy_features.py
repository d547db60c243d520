"""A hand of Basic Rummy, in the numbers that the network weighs. Each is scaled to about 1."""

from typing import NamedTuple

from .masks import cached, each, highest, outs, partners, points, total, unmatched
from .openings import Openings, fitting, lay_off, with_melds
from .opponent import Opponent
from .outlook import Draws, Hands, Stock, appeal, foresee, read_hands

# Going out is about the number of cards, and points only settle ties.
PER_CARD = 30


class HouseRules(NamedTuple):
    """The house rules that change how a hand is played."""

    starts: int
    multiple_melds: bool
    meld_before_lay_off: bool
    final_discard: bool
    rummy_bonus: bool


class Position(NamedTuple):
    """A seat's cards and the table, as they are or as a move would leave them."""

    hand: int
    duplicates: int  # With two packs: the cards that the hand holds a second copy of.
    openings: Openings
    opened: bool  # Whether the seat has put a card on the table.


class RummyObservation(NamedTuple):
    """All that stays the same while a seat weighs its moves."""

    house_rules: HouseRules
    hands: Hands
    draws: Draws
    unseen: int
    setting: list[float]


def observe(
    house_rules: HouseRules, opponents: list[Opponent], stock: Stock, clues: list[list[float]]
) -> RummyObservation:
    """The seat's observation of the table, with its next draw a whole round away."""
    hands = read_hands(opponents, stock, house_rules.starts, clues)
    sizes = [opponent.cards for opponent in opponents]
    fewest = min(sizes)
    closest = opponents[sizes.index(fewest)]
    stake = sum([hands.any_opponent[card] * points(1 << card) for card in range(52)])
    setting = [
        house_rules.multiple_melds,
        house_rules.meld_before_lay_off,
        house_rules.final_discard,
        house_rules.rummy_bonus,
        len(opponents) / 2 - 1,
        fewest / 3 - 1.5,
        fewest == 1,
        fewest == 2,
        fewest == 3,
        sum([1.0 for size in sizes if size <= 2]) / 2,
        2 / opponents[0].cards,
        2 / opponents[-1].cards,
        stake / len(opponents) / 20 - 1,
        min(stock.blind, 31) / 15 - 1,  # Tuning sees no more than one pack leaves.
        stock.blind == 0,
        min(closest.turns, 16) / 8 - 1,
        min(closest.idle, 8) / 4 - 1,
    ]
    draws = foresee(stock, hands, len(opponents) + 1, len(opponents))
    return RummyObservation(house_rules, hands, draws, stock.unseen, setting)


def before_drawing(observation: RummyObservation, stock: Stock, seats: int) -> RummyObservation:
    """The same observation for a seat that is about to draw the top card of the stock."""
    draws = foresee(stock, observation.hands, seats, 0)
    return RummyObservation(
        observation.house_rules, observation.hands, draws, observation.unseen, observation.setting
    )


@cached
def stuck(hand: int, openings: Openings, starts: int) -> int:
    """The cards that are in no meld and fit on none."""
    loose = unmatched(hand, starts, PER_CARD)
    return lay_off(openings, loose, starts)[0] if loose & fitting(openings) else loose


def describe(observation: RummyObservation, position: Position, discard: int) -> list[float]:
    """The network's inputs: after a discard, or before a draw if `discard` is 0."""
    dead = stuck(position.hand, position.openings, observation.house_rules.starts)
    features = _as_it_stands(observation, position, dead)
    features.extend(_prospects(observation, position, dead))
    features.extend(_gifts(observation, position, discard))
    features.extend(observation.setting)
    return features


def _as_it_stands(observation: RummyObservation, position: Position, dead: int) -> list[float]:
    hand, duplicates, starts = position.hand, position.duplicates, observation.house_rules.starts
    count = dead.bit_count() + duplicates.bit_count()
    melded = hand ^ unmatched(hand, starts, PER_CARD)
    to_meld = melded.bit_count() // 3
    hidden = fitting(with_melds(Openings(0, 0, 0), melded, starts))
    return [
        (hand.bit_count() + duplicates.bit_count()) / 3 - 2,
        count / 3 - 1,
        count == 0,
        count == 1,
        count == 2,
        count == 3,
        to_meld >= 1,
        to_meld >= 2,
        to_meld >= 3,
        (hand ^ melded ^ dead).bit_count() / 2,
        (points(hand) + points(duplicates)) / 20 - 1.5,
        (points(dead) + points(duplicates)) / 15 - 1,
        position.opened,
        total(observation.hands.any_opponent, hidden),
    ]


def _prospects(observation: RummyObservation, position: Position, dead: int) -> list[float]:
    """Features for how much the next draw could improve the hand."""
    hand, starts, draws = position.hand, observation.house_rules.starts, observation.draws
    fits = fitting(lay_off(position.openings, hand & ~dead, starts)[1]) | fitting(position.openings)
    wanted, helped = (outs(hand, starts) | fits) & draws.live & ~hand, 0
    melds = sheds = ready = relief = high = freed = 0.0
    melds_now = sheds_now = ready_now = 0.0
    for card in each(wanted):
        left = stuck(hand | 1 << card, position.openings, starts)
        gain = dead.bit_count() - left.bit_count()
        chance, now = draws.soon[card] * 10, draws.at_once[card] * 4
        helped |= dead & ~left
        if gain > 0:
            melds, melds_now = melds + chance * gain / 2, melds_now + now
            relief += chance * (points(dead) - points(left)) / 15
            high += chance * points(1 << card) / 10
            if (
                fits >> card & 1
            ):  # Whoever draws it will lay it off, which opens the next place on that meld.
                freed += observation.hands.any_opponent[card] + chance
        elif gain == 0:
            sheds, sheds_now = sheds + chance, sheds_now + now
        if left.bit_count() + position.duplicates.bit_count() <= 1:
            ready, ready_now = ready + chance, ready_now + now
    lonely = dead & ~helped
    return [
        min(melds, 5.0),
        min(sheds, 5.0),
        min(ready, 5.0),
        min(relief, 5.0),
        min(high, 5.0),
        min(freed, 3.0),
        min(melds_now, 2.0),
        min(sheds_now, 2.0),
        min(ready_now, 2.0),
        (lonely.bit_count() + position.duplicates.bit_count()) / 2 - 1,
        points(highest(lonely)) / 5 - 1,
        total(draws.soon, partners(lonely) & ~wanted) * 3,
        total(draws.soon, partners(dead) & ~wanted) * 3,
    ]


def _gifts(observation: RummyObservation, position: Position, discard: int) -> list[float]:
    """What the table and the discard offer to the others."""
    hands, fits = observation.hands, fitting(position.openings) & ~position.hand
    as_set, as_run = 0.0, 0.0
    if discard:
        as_set, as_run = appeal(discard, hands.next_rival, observation.house_rules.starts)
    return [
        total(hands.any_opponent, fits),
        total(hands.closest_rival, fits) * 2,
        min(total(observation.draws.soon, fits) * 5, 3.0),
        (fits & observation.unseen).bit_count() / 3,
        as_set * 3,
        as_run * 3,
        discard & fits != 0,
        points(discard) / 10,
    ]
