"""The melds of Indian Rummy, where the cards of one rank are wild, and a hand's least count.

The search leaves the wild cards out, and notes only how many of them each meld needs. It tries runs
of up to five cards, because a longer one can be cut into such runs.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from ..card_counts import cards_in, counts_of, distinct, lowest
from ..cards import ACE, JOKER, KING, NATURALS, Card, Cards, natural, without
from ..deadwood import Arrangement
from ..melds import MeldRules, kind_of

MELD_RULES = MeldRules(distinct_suits=True)
_NO_SECOND_RUN = 1000


class Reading(NamedTuple):
    kind: Literal["pure run", "run", "set"]
    cards: Cards  # In order, with each wild card in the place that it fills.


class _Shape(NamedTuple):
    cards: int
    wilds: int
    is_run: bool


def is_wild(card: Card, wild_rank: int) -> bool:
    return card.is_joker or card.rank == wild_rank


def value(card: Card, wild_rank: int) -> int:
    return 0 if is_wild(card, wild_rank) else _points(card)


def reading(cards: Iterable[Card], wild_rank: int) -> Reading | None:
    """The best that some cards are as a meld, in whatever order they come."""
    held = sorted(card.in_hand for card in cards)
    melds = MELD_RULES.readings(tuple(held))
    if melds and JOKER not in held and kind_of(melds[0]) == "run":
        return Reading("pure run", melds[0])
    plain = [card for card in held if not is_wild(card, wild_rank)] or held[:1]
    wilds = list(without(tuple(held), *plain))
    if not (melds := MELD_RULES.readings((*plain, *[JOKER] * len(wilds)))):
        return None
    meld = melds[-1]  # Runs come last.
    return Reading(kind_of(meld), tuple([wilds.pop(0) if c.is_joker else c for c in meld]))


def least_count(hand: Cards, wild_rank: int) -> int:
    """It is 0 exactly if 13 cards can be declared."""
    counts = (_count_beside(rest, wilds) for _, rest, wilds in _pure_runs(hand, wild_rank))
    return min(counts, default=sum([value(card, wild_rank) for card in hand]))


def arrange(hand: Cards, wild_rank: int) -> Arrangement:
    """The melds that give the least count, the pure run first. One hand always gets the same."""
    count, melds = least_count(hand, wild_rank), []
    for pure, rest, wilds in _pure_runs(hand, wild_rank):
        if _count_beside(rest, wilds) == count:
            spare = [card for card in without(hand, *cards_in(pure)) if is_wild(card, wild_rank)]
            melds = [cards_in(pure), *_melds_beside(rest, spare)]
            break
    shown = tuple([each.cards for meld in melds if (each := reading(meld, wild_rank))])
    unmatched = without(hand, *(card for meld in shown for card in meld))
    return Arrangement(shown, unmatched, count=count)


def _points(card: Card) -> int:
    return 10 if card.rank == ACE else card.points


def _pure_runs(hand: Cards, wild_rank: int) -> Iterator[tuple[int, int, int]]:
    """Each with what it leaves: the cards that are not wild, and the number of those that are."""
    cards, of_wild_rank = counts_of(hand), 3 * counts_of(NATURALS[wild_rank - 1 :: 13])
    held, wilds = distinct(cards), sum([is_wild(card, wild_rank) for card in hand])
    for run in [run for run in _PURE_RUNS if run & held == run]:
        yield run, (cards - run) & ~of_wild_rank, wilds - (run & of_wild_rank).bit_count()


def _count_beside(cards: int, wilds: int) -> int:
    """Of the cards beside a pure run. With no second run, they all count."""
    least = _least(cards, wilds, True)
    return least if least < _NO_SECOND_RUN else sum(map(_points, cards_in(cards)))


@lru_cache(maxsize=32_768)
def _least(cards: int, wilds: int, needs_run: bool) -> int:
    """The lowest card either goes into a meld with higher ones, or counts."""
    if not cards:
        # Of three wild cards one is no joker, and so can be itself in a run with the others.
        return _NO_SECOND_RUN if needs_run and wilds < 3 else 0
    card, held, least = lowest(cards), distinct(cards), _NO_SECOND_RUN
    for meld, needed, is_run in _SHAPES_FROM[card]:
        if needed > wilds:
            break
        if meld & held == meld:
            least = min(least, _least(cards - meld, wilds - needed, needs_run and not is_run))
            if not least:
                return 0
    return min(least, _points(card) + _least(cards - counts_of([card]), wilds, needs_run))


def _melds_beside(cards: int, spare: list[Card]) -> list[Cards]:
    """The melds that `_least` found, runs first."""
    if _least(cards, len(spare), True) >= _NO_SECOND_RUN:
        return []
    runs: list[Cards] = []
    sets: list[Cards] = []
    while cards:
        card, least = lowest(cards), _least(cards, len(spare), not runs)
        for meld, needed, is_run in _SHAPES_FROM[card]:
            fits = meld & distinct(cards) == meld and needed <= len(spare)
            if fits and _least(cards - meld, len(spare) - needed, not (runs or is_run)) == least:
                (runs if is_run else sets).append((*cards_in(meld), *spare[:needed]))
                cards, spare = cards - meld, spare[needed:]
                break
        else:
            cards -= counts_of([card])
    return [*runs[:-1], (*(runs[-1] if runs else ()), *spare), *sets]


def _shapes_from(card: Card) -> list[_Shape]:
    """The melds in which this is the first card of a fresh pack, by the wild cards they need."""
    shapes = []
    windows = [(card.rank, range(card.rank + 1, min(card.rank + 4, KING) + 1))]
    if card.rank == ACE:
        windows.append((KING + 1, range(10, KING + 1)))
    for position, others in windows:
        for ranks in _subsets(others):
            cards = [card, *(natural(rank, card.suit) for rank in ranks)]
            span = max((position, *ranks)) - min((position, *ranks)) + 1
            shapes.append(_Shape(counts_of(cards), max(span, 3) - len(cards), True))
    for suits in _subsets(range(card.suit + 1, 4)):
        if suits:
            cards = [card, *(natural(card.rank, suit) for suit in suits)]
            shapes.append(_Shape(counts_of(cards), max(3 - len(cards), 0), False))
    return sorted(dict.fromkeys(shapes), key=lambda shape: shape.wilds)


def _subsets(items: range) -> list[tuple[int, ...]]:
    """The largest first, so that a long meld is shown rather than a short one."""
    return [each for size in range(len(items), -1, -1) for each in combinations(items, size)]


_SHAPES_FROM = [*map(_shapes_from, NATURALS)]
_PURE_RUNS = [s.cards for shapes in _SHAPES_FROM for s in shapes if s.is_run and not s.wilds]
