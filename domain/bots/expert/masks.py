"""Sets of natural cards as 52 bits, 13 to a suit, and the melds in them.

The rule for the ace arrives as `starts`: the cards with which a run of three may begin.
"""

from functools import lru_cache

from ...game.cards import NATURALS

SUIT = (1 << 13) - 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
KINGS = ACES << 12
PACK = SUIT * ACES
RUN_STARTS = {"low": (SUIT >> 2) * ACES, "either": (SUIT >> 1) * ACES, "around": PACK}

# A hand changes by one card a turn, so the same arguments come again and again.
cached = lru_cache(maxsize=4096)


def _points_by_suit_pattern() -> list[int]:
    totals = [0]
    for card in NATURALS[:13]:
        totals.extend([card.points + lower for lower in totals])
    return totals


_POINTS = _points_by_suit_pattern()


@cached
def each(cards: int) -> list[int]:
    """The numbers of the cards, in the order of a fresh pack. The list is shared: only read it."""
    numbers = []
    while cards:
        numbers.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return numbers


def total(by_card: list[float], cards: int) -> float:
    amount = 0.0
    while cards:
        amount += by_card[(cards & -cards).bit_length() - 1]
        cards &= cards - 1
    return amount


@cached
def points(cards: int) -> int:
    low_suits = _POINTS[cards & SUIT] + _POINTS[cards >> 13 & SUIT]
    return low_suits + _POINTS[cards >> 26 & SUIT] + _POINTS[cards >> 39]


def ranks(cards: int) -> int:
    """The ranks that occur, as 13 bits."""
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & SUIT


@cached
def highest(cards: int) -> int:
    """The card of the highest rank, and of those the highest suit. 0 for no cards."""
    if not cards:
        return 0
    return 1 << (cards & ACES << ranks(cards).bit_length() - 1).bit_length() - 1


def up(cards: int) -> int:
    """Each card's successor in its suit. The ace follows the king."""
    return (cards & ~KINGS) << 1 | (cards & KINGS) >> 12


def down(cards: int) -> int:
    return (cards & ~ACES) >> 1 | (cards & ACES) << 12


def ranks_held_twice(cards: int) -> int:
    c, d, h, s = cards, cards >> 13, cards >> 26, cards >> 39
    return (c & d | h & s | (c | d) & (h | s)) & SUIT


def ranks_held_thrice(cards: int) -> int:
    c, d, h, s = cards, cards >> 13, cards >> 26, cards >> 39
    return (c & d & (h | s) | h & s & (c | d)) & SUIT


def run_starts(cards: int, starts: int) -> int:
    return cards & down(cards & down(cards)) & starts


def in_runs(cards: int, starts: int) -> int:
    first = run_starts(cards, starts)
    return first and first | up(first | up(first))


@cached
def outs(cards: int, starts: int) -> int:
    """The other cards that make or lengthen a meld with these."""
    above, below, middles = up(cards), down(cards), up(starts)
    runs = below & down(below) & starts | above & below & middles | up(above & cards & middles)
    return (runs | ranks_held_twice(cards) * ACES) & ~cards


def partners(cards: int) -> int:
    """The other cards of the same rank as one of these, or next to one in its suit."""
    return (ranks(cards) * ACES | up(cards) | down(cards)) & ~cards


def singly(cards: int) -> list[int]:
    """Each card as a mask of its own."""
    return [1 << card for card in each(cards)]


def melds_of_three(cards: int, starts: int) -> list[int]:
    """The melds of three cards. A longer meld is one of these with cards laid off on it."""
    melds = [1 << card | up(1 << card | up(1 << card)) for card in each(run_starts(cards, starts))]
    for rank in each(ranks_held_thrice(cards)):
        held = cards & ACES << rank
        if held.bit_count() == 3:
            melds.append(held)
        else:
            melds.extend([held ^ 1 << card for card in each(held)])
    return melds


@cached
def unmatched(cards: int, starts: int, per_card: int) -> int:
    """What the best arrangement leaves over, where a card costs its points plus `per_card`."""
    best = cards & ~in_runs(cards, starts)
    thrice = ranks_held_thrice(cards)
    while thrice:
        held = cards & (thrice & -thrice) * ACES
        thrice &= thrice - 1
        best = _cheaper(best, unmatched(cards ^ held, starts, per_card), per_card)
        # The fourth card of a set may do more in a run.
        spare = held & in_runs(cards, starts) if held.bit_count() == 4 else 0
        while spare:
            rest = cards ^ held | spare & -spare
            best = _cheaper(best, unmatched(rest, starts, per_card), per_card)
            spare &= spare - 1
    return best


def _cheaper(one: int, other: int, per_card: int) -> int:
    saving = points(one) - points(other) + per_card * (one.bit_count() - other.bit_count())
    return other if saving > 0 else one
