"""The exact Gin solver: the least deadwood of a hand, and the defender's best answer to a knock.

A hand is a mask of 52 bits, 13 to a suit. Once its sets are chosen, each suit can only hold
runs, and one table lookup gives what they leave. So the search is over sets alone, and most
hands have none.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from .cards import ACE, KING, NATURALS, Card, Cards, points
from .melds import kind_of

BITS = tuple(1 << card for card in NATURALS)
_SUIT = (1 << 13) - 1
_RANK_IN_EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39


@dataclass(frozen=True)
class Arrangement:
    """A hand sorted into melds, cards laid off on the knocker's melds (by id), and the rest."""

    melds: tuple[Cards, ...]
    unmatched: Cards
    lay_offs: tuple[tuple[Card, int], ...] = ()
    count: int | None = None  # Of `unmatched`, in a game whose cards have other values than Gin's.

    @property
    def deadwood(self) -> int:
        return points(self.unmatched) if self.count is None else self.count


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= BITS[card]
    return mask


def cards_of(mask: int) -> Cards:
    cards = []
    while mask:
        highest = mask.bit_length() - 1
        cards.append(NATURALS[highest])
        mask ^= BITS[highest]
    return tuple(reversed(cards))


def least_deadwood(hand: int) -> int:
    """The points that the best arrangement of a hand, given as a mask, leaves over."""
    c, d, h, s = hand & _SUIT, hand >> 13 & _SUIT, hand >> 26 & _SUIT, hand >> 39
    least = _LEFT_BY_RUNS[c] + _LEFT_BY_RUNS[d] + _LEFT_BY_RUNS[h] + _LEFT_BY_RUNS[s]
    thrice = c & d & (h | s) | h & s & (c | d)
    while thrice:
        rank = thrice & -thrice
        thrice ^= rank
        for meld in _SETS[hand & rank * _RANK_IN_EVERY_SUIT]:
            if (left := least_deadwood(hand ^ meld)) < least:
                least = left
    return least


def _ranks_held_thrice(hand: int) -> int:
    """The ranks that could make a set, as a mask of one suit."""
    c, d, h, s = hand & _SUIT, hand >> 13 & _SUIT, hand >> 26 & _SUIT, hand >> 39
    return c & d & (h | s) | h & s & (c | d)


def arrange(hand: Cards) -> Arrangement:
    """An arrangement with the least deadwood. The same hand always gets the same one."""
    rest = mask_of(hand)
    melds = []
    for rank in cards_of(_ranks_held_thrice(rest)):
        for meld in _SETS[rest & _RANK_IN_EVERY_SUIT << rank]:
            if least_deadwood(rest ^ meld) == least_deadwood(rest):
                melds.append(meld)
                rest ^= meld
                break
    for run in list(_runs_in(rest)):
        melds.append(run)
        rest ^= run
    return Arrangement(tuple(sorted(map(cards_of, melds))), cards_of(rest))


def defend(hand: Cards, shown: tuple[Cards, ...]) -> Arrangement:
    """The best use of a hand against the knocker's melds; of equals, with the fewest lay-offs."""
    held = mask_of(hand)
    plans: list[tuple[int, tuple[tuple[Card, int], ...]]] = [(held, ())]
    for meld_id, meld in enumerate(shown):
        for chain in _chains(meld):
            plans = [
                (rest ^ used, laid + tuple((card, meld_id) for card in chain[:length]))
                for rest, laid in plans
                for length in range(len(chain) + 1)
                if rest & (used := mask_of(chain[:length])) == used
            ]
    rest, laid = min(plans, key=lambda plan: (least_deadwood(plan[0]), len(plan[1])))
    own = arrange(cards_of(rest))
    return Arrangement(own.melds, own.unmatched, laid)


def _chains(meld: Cards) -> list[Cards]:
    """For each place where a meld can grow, the cards that go there, one on another."""
    first, last = meld[0], meld[-1]
    if kind_of(meld) == "set":
        return [tuple(card for card in NATURALS[first.rank - 1 :: 13] if card not in meld)]
    below = NATURALS[first - (first.rank - ACE) : first]
    above = NATURALS[last + 1 : last + 1 + (KING - last.rank)]
    return [below[::-1], above]


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _runs_in(hand: int) -> Iterator[int]:
    for shift in (0, 13, 26, 39):
        cards = _in_runs(hand >> shift & _SUIT)
        while cards:
            # Adding the lowest bit carries through the lowest run, and so clears it.
            higher = cards & (cards + (cards & -cards))
            yield (cards ^ higher) << shift
            cards = higher


def _deadwood_by_suit_pattern() -> list[int]:
    totals = [0]
    for card in NATURALS[:13]:
        totals += [total + card.points for total in totals]
    return [totals[suit ^ _in_runs(suit)] for suit in range(_SUIT + 1)]


def _sets_by_holding() -> dict[int, tuple[int, ...]]:
    sets: dict[int, tuple[int, ...]] = {}
    for rank in range(13):
        threes = [sum(three) for three in combinations(BITS[rank::13], 3)]
        four = _RANK_IN_EVERY_SUIT << rank
        sets |= {three: (three,) for three in threes} | {four: (four, *threes)}
    return sets


_LEFT_BY_RUNS = _deadwood_by_suit_pattern()
_SETS = _sets_by_holding()
