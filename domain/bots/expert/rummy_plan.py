"""The choices of a turn of Basic Rummy: what to draw, what to put down, and what to discard."""

from typing import NamedTuple

from .masks import GLANCE, highest, melds_of_three, outs, shortlist, unmatched
from .network import DRAW, KEEP, Network, judge
from .openings import all_but_one, fitting, lay_off, with_melds
from .rummy_features import PER_CARD, House, RummySight, Spread, describe, stuck

OUT = 100.0  # Worth more than anything that the network can promise.


class Turn(NamedTuple):
    """The rest of a turn: a meld of three, then lay-offs, then a discard. Each may be none."""

    worth: float
    meld: int
    laid_off: int
    discard: int


def best_turn(
    network: Network, sight: RummySight, spread: Spread, barred: int, may_meld: bool, width: int
) -> Turn:
    """The best way on from a draw. The cards in `barred` are not to be discarded."""
    house = sight.house
    ways = _ways_to_play(house, spread, may_meld)
    for meld, laid_off in ways:
        if _goes_out(house, played(house, spread, meld, laid_off), meld):
            return Turn(OUT, meld, laid_off, highest(spread.hand & ~meld & ~laid_off))
    dead = stuck(spread.hand, spread.openings, house.starts).bit_count()
    best, favourites = Turn(-OUT, 0, 0, 0), 0
    for meld, laid_off in ways:
        after = played(house, spread, meld, laid_off)
        spare = stuck(after.hand, after.openings, house.starts)
        if not after.hand or spare.bit_count() > dead:
            continue
        discards = _discards(after, spare, barred, favourites, width)
        worths = [_worth(network, sight, after, card) for card in discards]
        if max(worths) > best.worth:
            best = Turn(max(worths), meld, laid_off, discards[worths.index(max(worths))])
        favourites = favourites or _best_few(discards, worths, min(width, 2))
    return best


def wants_top(
    network: Network, sights: tuple[RummySight, RummySight], spread: Spread, top: int, shed: int
) -> bool:
    """Whether the top discard beats the stock. The sights are for taking it and for drawing."""
    taking, drawing = sights
    # Taking back one's own discards for no meld could go on for ever.
    if top & shed and not top & (outs(spread.hand, taking.house.starts) | fitting(spread.openings)):
        return False
    by_stock = judge(network, describe(drawing, spread, 0))[DRAW]
    return best_turn(network, taking, with_card(spread, top), top, True, GLANCE).worth > by_stock


def can_go_out(house: House, spread: Spread) -> bool:
    ways = _ways_to_play(house, spread, True)
    return any(_goes_out(house, played(house, spread, *way), way[0]) for way in ways)


def with_card(spread: Spread, card: int) -> Spread:
    twins = spread.twins | spread.hand & card
    return Spread(spread.hand | card, twins, spread.openings, spread.opened)


def without(spread: Spread, cards: int) -> Spread:
    hand = spread.hand & ~cards | spread.twins
    return Spread(hand, spread.twins & ~cards, spread.openings, spread.opened)


def played(house: House, spread: Spread, meld: int, laid_off: int) -> Spread:
    openings = with_melds(spread.openings, meld, house.starts)
    openings = lay_off(openings, laid_off, house.starts)[1]
    left = without(without(spread, meld), laid_off)
    return Spread(left.hand, left.twins, openings, spread.opened or meld | laid_off != 0)


def _ways_to_play(house: House, spread: Spread, may_meld: bool) -> list[tuple[int, int]]:
    """With each meld or none: no lay-off, those that break no meld in the hand, and all."""
    melds = [0]
    if may_meld:
        melds.extend(melds_of_three(spread.hand, house.starts))
    ways = [(0, 0)]
    for meld in melds:
        after = played(house, spread, meld, 0)
        offers = [0]
        if after.opened or not house.meld_before_lay_off:
            offers.extend([unmatched(after.hand, house.starts, PER_CARD), after.hand])
        for offer in offers:
            laid_off = offer ^ lay_off(after.openings, offer, house.starts)[0]
            if house.final_discard and laid_off == after.hand and not after.twins:
                laid_off = all_but_one(after.openings, laid_off, house.starts)
            if meld | laid_off not in [one | other for one, other in ways]:
                ways.append((meld, laid_off))
    return ways


def _goes_out(house: House, after: Spread, meld: int) -> bool:
    left = after.hand.bit_count() + after.twins.bit_count()
    if left == 0:
        return not house.final_discard
    if left > 1 and meld and house.multiple_melds:
        dead = stuck(after.hand, after.openings, house.starts)
        return dead.bit_count() + after.twins.bit_count() <= 1
    return left == 1


def _discards(after: Spread, spare: int, barred: int, favourites: int, width: int) -> list[int]:
    allowed = after.hand & ~barred or after.hand
    spare = (spare | after.twins) & allowed
    return shortlist(spare & favourites or spare or allowed, width)


def _worth(network: Network, sight: RummySight, after: Spread, discard: int) -> float:
    return judge(network, describe(sight, without(after, discard), discard))[KEEP]


def _best_few(discards: list[int], worths: list[float], count: int) -> int:
    bar = sorted(worths)[-min(count, len(worths))]
    return sum([card for number, card in enumerate(discards) if worths[number] >= bar])
