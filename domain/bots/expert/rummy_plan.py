"""The choices of a turn of Basic Rummy: what to draw, what to put down, and what to discard."""

from typing import NamedTuple

from .masks import GLANCE, highest, melds_of_three, outs, shortlist, unmatched
from .network import DRAW, KEEP, Network, evaluate
from .openings import all_but_one, fitting, lay_off, with_melds
from .rummy_features import PER_CARD, HouseRules, Position, RummyObservation, describe, stuck

OUT = 100.0  # Higher than any value that the network gives.


class Turn(NamedTuple):
    """The rest of a turn: a meld of three, then lay-offs, then a discard. Each may be none."""

    worth: float
    meld: int
    laid_off: int
    discard: int


def best_turn(
    network: Network,
    observation: RummyObservation,
    position: Position,
    barred: int,
    may_meld: bool,
    width: int,
) -> Turn:
    """The best rest of a turn after the draw. The cards in `barred` are not to be discarded."""
    house_rules = observation.house_rules
    ways = _ways_to_play(house_rules, position, may_meld)
    for meld, laid_off in ways:
        if _goes_out(house_rules, played(house_rules, position, meld, laid_off), meld):
            return Turn(OUT, meld, laid_off, highest(position.hand & ~meld & ~laid_off))
    dead = stuck(position.hand, position.openings, house_rules.starts).bit_count()
    best, favourites = Turn(-OUT, 0, 0, 0), 0
    for meld, laid_off in ways:
        after = played(house_rules, position, meld, laid_off)
        spare = stuck(after.hand, after.openings, house_rules.starts)
        if not after.hand or spare.bit_count() > dead:
            continue
        discards = _discards(after, spare, barred, favourites, width)
        worths = [_worth(network, observation, after, card) for card in discards]
        if max(worths) > best.worth:
            best = Turn(max(worths), meld, laid_off, discards[worths.index(max(worths))])
        favourites = favourites or _best_few(discards, worths, min(width, 2))
    return best


def wants_top(
    network: Network,
    observations: tuple[RummyObservation, RummyObservation],
    position: Position,
    top: int,
    shed: int,
) -> bool:
    """Whether the top discard beats the stock. There is one observation for each choice."""
    taking, drawing = observations
    # Taking back one's own discards for no meld could go on for ever.
    if top & shed and not top & (
        outs(position.hand, taking.house_rules.starts) | fitting(position.openings)
    ):
        return False
    by_stock = evaluate(network, describe(drawing, position, 0))[DRAW]
    return best_turn(network, taking, with_card(position, top), top, True, GLANCE).worth > by_stock


def can_go_out(house_rules: HouseRules, position: Position) -> bool:
    ways = _ways_to_play(house_rules, position, True)
    return any(_goes_out(house_rules, played(house_rules, position, *way), way[0]) for way in ways)


def with_card(position: Position, card: int) -> Position:
    duplicates = position.duplicates | position.hand & card
    return Position(position.hand | card, duplicates, position.openings, position.opened)


def without(position: Position, cards: int) -> Position:
    hand = position.hand & ~cards | position.duplicates
    return Position(hand, position.duplicates & ~cards, position.openings, position.opened)


def played(house_rules: HouseRules, position: Position, meld: int, laid_off: int) -> Position:
    openings = with_melds(position.openings, meld, house_rules.starts)
    openings = lay_off(openings, laid_off, house_rules.starts)[1]
    left = without(without(position, meld), laid_off)
    return Position(left.hand, left.duplicates, openings, position.opened or meld | laid_off != 0)


def _ways_to_play(
    house_rules: HouseRules, position: Position, may_meld: bool
) -> list[tuple[int, int]]:
    """With each meld or none: no lay-off, those that break no meld in the hand, and all."""
    melds = [0]
    if may_meld:
        melds.extend(melds_of_three(position.hand, house_rules.starts))
    ways = [(0, 0)]
    for meld in melds:
        after = played(house_rules, position, meld, 0)
        offers = [0]
        if after.opened or not house_rules.meld_before_lay_off:
            offers.extend([unmatched(after.hand, house_rules.starts, PER_CARD), after.hand])
        for offer in offers:
            laid_off = offer ^ lay_off(after.openings, offer, house_rules.starts)[0]
            if house_rules.final_discard and laid_off == after.hand and not after.duplicates:
                laid_off = all_but_one(after.openings, laid_off, house_rules.starts)
            if meld | laid_off not in [one | other for one, other in ways]:
                ways.append((meld, laid_off))
    return ways


def _goes_out(house_rules: HouseRules, after: Position, meld: int) -> bool:
    left = after.hand.bit_count() + after.duplicates.bit_count()
    if left == 0:
        return not house_rules.final_discard
    if left > 1 and meld and house_rules.multiple_melds:
        dead = stuck(after.hand, after.openings, house_rules.starts)
        return dead.bit_count() + after.duplicates.bit_count() <= 1
    return left == 1


def _discards(after: Position, spare: int, barred: int, favourites: int, width: int) -> list[int]:
    allowed = after.hand & ~barred or after.hand
    spare = (spare | after.duplicates) & allowed
    return shortlist(spare & favourites or spare or allowed, width)


def _worth(network: Network, observation: RummyObservation, after: Position, discard: int) -> float:
    return evaluate(network, describe(observation, without(after, discard), discard))[KEEP]


def _best_few(discards: list[int], worths: list[float], count: int) -> int:
    bar = sorted(worths)[-min(count, len(worths))]
    return sum([card for number, card in enumerate(discards) if worths[number] >= bar])
