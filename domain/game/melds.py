"""Sets and runs: which cards make one, and what can be added to it or swapped out of it."""

# The cached methods keep their `MeldRules` alive, and there are only a few of those.
# ruff: noqa: B019

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from .cards import ACE, JOKER, KING, NO_SUIT, Card, Cards, joker_for, natural, spell

Ace = Literal["either", "low", "around"]

_LAST_RUN_POSITION = {"low": KING, "either": KING + 1, "around": KING + 12}
_ACE_LIMITS = {
    "low": "an ace is always low at this table",
    "either": "an ace cannot be both high and low",
}
_EVERY_RANK = sum(1 << rank for rank in range(ACE, KING + 1))


def kind_of(meld: Cards) -> Literal["set", "run"]:
    return "set" if meld[0].rank == meld[1].rank else "run"


class MeldRules(NamedTuple):
    """What counts as a meld at one table. A meld is a tuple of cards in the order it is shown."""

    ace: Ace = "either"
    distinct_suits: bool = False
    mostly_natural: bool = False  # A new meld has no more jokers than natural cards.

    def readings(self, cards: Cards) -> list[Cards]:
        """Every meld that these cards can be, in whatever order they come, jokers spelled out."""
        if len(cards) < 3 or sum([card.is_joker for card in cards]) > self._most_jokers(len(cards)):
            return []
        known = [card for card in cards if card is not JOKER]
        return [*self._as_set(known, len(cards)), *self._as_runs(known, len(cards))]

    def why_no_meld(self, cards: Cards) -> str:
        """The rule that cards with no reading break, for a player to read."""
        held = tuple(card.in_hand for card in cards)
        if len(cards) < 3:
            reason = "a meld has at least 3 cards"
        elif all(card.is_joker for card in cards):
            reason = "a meld needs a card that is not a joker"
        elif self.mostly_natural and self._replace(mostly_natural=False).readings(cards):
            reason = "a new meld cannot have more jokers than other cards"
        elif self.readings(held):
            reason = "a joker is misnamed. Write it JK, or JK:5 in a set and JK:5H in a run"
        elif self._replace(distinct_suits=False).readings(held):
            reason = "at this table a set cannot have the same suit twice"
        elif self._replace(ace="around").readings(held):
            reason = _ACE_LIMITS[self.ace]
        else:
            reason = "a set is 3 or 4 cards of one rank, and a run is a sequence in one suit"
        return f"{spell(cards) or 'That'} is no meld: {reason}."

    def melds_in(self, hand: Cards, *, thrifty: bool = False) -> list[Cards]:
        """Every meld that can be laid from a hand, each once.

        If `thrifty`, a joker stands for a card that the hand holds only in a run of three.
        """
        jokers = hand.count(JOKER)
        naturals = hand[: len(hand) - jokers]
        return [*self._sets_in(naturals, jokers), *self._runs_in(naturals, jokers, thrifty)]

    def lay_offs(self, meld: Cards, card: Card) -> list[Card]:
        """The ways in which a card extends a meld: a bare joker may fit at either end."""
        openings = self.openings(meld)
        if card is JOKER:
            return [opening for opening in openings if opening.is_joker]
        return [card] if card in openings else []

    @lru_cache(maxsize=4096)
    def openings(self, meld: Cards) -> Cards:
        """Every card, natural or spelled-out joker, that can be laid off on a meld."""
        rank, suit = meld[0].rank, meld[0].suit
        if kind_of(meld) == "set":
            return () if len(meld) == 4 else (*self._may_join_set(meld), joker_for(rank))
        ranks = _run_ends(self.ace, rank, len(meld))
        return tuple(make(end, suit) for end in ranks for make in (natural, joker_for))

    @lru_cache(maxsize=4096)
    def replacements(self, meld: Cards) -> Cards:
        """The natural cards that can take the place of a joker in a meld."""
        jokers = [card for card in meld if card.is_joker]
        if jokers and kind_of(meld) == "set":
            return self._may_join_set(meld)
        return tuple(natural(joker.rank, joker.suit) for joker in jokers)

    def _most_jokers(self, size: int) -> int:
        return size // 2 if self.mostly_natural else size - 1

    def _may_join_set(self, meld: Cards) -> Cards:
        of_rank = (natural(meld[0].rank, suit) for suit in range(4))
        return tuple(card for card in of_rank if not (self.distinct_suits and card in meld))

    def _as_set(self, known: list[Card], size: int) -> Iterator[Cards]:
        rank = known[0].rank
        naturals = sorted(card for card in known if not card.is_joker)
        if size > 4 or any(card.rank != rank for card in known):
            return
        if any(card.is_joker and card.suit != NO_SUIT for card in known):
            return
        if self.distinct_suits and len(set(naturals)) < len(naturals):
            return
        yield (*naturals, *[joker_for(rank)] * (size - len(naturals)))

    def _as_runs(self, known: list[Card], size: int) -> Iterator[Cards]:
        suit = known[0].suit
        by_rank = {card.rank: card for card in known if card.suit == suit}
        if len(by_rank) < len(known):
            return
        for ranks in _runs(self.ace, size):
            if by_rank.keys() <= set(ranks):
                yield tuple(by_rank.get(rank) or joker_for(rank, suit) for rank in ranks)

    def _sets_in(self, naturals: Cards, jokers: int) -> Iterator[Cards]:
        by_rank: dict[int, Cards] = {}
        for card in naturals:
            by_rank[card.rank] = (*by_rank.get(card.rank, ()), card)
        for of_rank in by_rank.values():
            if len(of_rank) + jokers >= 3:
                yield from self._sets_from(of_rank + (JOKER,) * jokers)

    @lru_cache(maxsize=4096)
    def _sets_from(self, cards: Cards) -> tuple[Cards, ...]:
        choices = dict.fromkeys([*combinations(cards, 3), *combinations(cards, 4)])
        readings = (meld for chosen in choices for meld in self.readings(chosen))
        return tuple(meld for meld in readings if kind_of(meld) == "set")

    def _runs_in(self, naturals: Cards, jokers: int, thrifty: bool) -> Iterator[Cards]:
        suits = [0, 0, 0, 0]
        for card in naturals:
            suits[card.suit] |= 1 << card.rank
        for suit, ranks in enumerate(suits):
            if ranks and ranks.bit_count() + jokers >= 3:
                yield from _runs_from(ranks, suit, jokers, self, thrifty)


def has_low_ace(meld: Cards) -> bool:
    return meld[0].rank == ACE != meld[1].rank


def extended(meld: Cards, card: Card) -> Cards:
    """The meld with a card that fits laid off on it."""
    cards = (*meld, card)
    if kind_of(meld) == "set":
        return tuple(sorted(cards))
    if len(cards) == 13:
        return tuple(sorted(cards, key=lambda each: each.rank))
    return cards if card.rank == _rank_at(meld[-1].rank + 1) else (card, *meld)


def swapped(meld: Cards, card: Card) -> Cards:
    """The meld with a natural card in the place of the joker that stood for it."""
    if kind_of(meld) == "set":
        return tuple(sorted((*meld[:-1], card)))
    return tuple(card if each.rank == card.rank else each for each in meld)


def _runs_from(ranks: int, suit: int, jokers: int, rules: MeldRules, thrifty: bool) -> list[Cards]:
    """The runs in one suit. Bit n of `ranks` is set when the card of rank n is held."""
    held, cards, naturals_per_joker = ranks | ranks << 13, _RUN_CARDS[suit], rules.mostly_natural
    runs = []

    def grow(run: Cards, position: int, last: int, jokers_used: int) -> None:
        naturals = len(run) - jokers_used
        if len(run) >= 3 and naturals and naturals >= naturals_per_joker * jokers_used:
            runs.append(run)
        if position <= last:
            card, stand_in = cards[position]
            if held >> position & 1:
                grow((*run, card), position + 1, last, jokers_used)
                if thrifty:
                    last = min(last, position - len(run) + 2)
            if jokers_used < jokers and position <= last:
                grow((*run, stand_in), position + 1, last, jokers_used + 1)

    starts = _run_starts(held, jokers)
    while starts:
        start = (starts & -starts).bit_length() - 1
        # All 13 ranks are one run, listed from the ace.
        longest = 13 if start == ACE else 12
        grow((), start, min(_LAST_RUN_POSITION[rules.ace], start + longest - 1), 0)
        starts &= starts - 1
    return runs


def _run_starts(held: int, jokers: int) -> int:
    """The ranks from which the jokers can fill the gaps in the next three positions."""
    a, b, c = held, held >> 1, held >> 2
    by_jokers = (a & b & c, a & b | b & c | a & c, a | b | c, _EVERY_RANK)
    return by_jokers[min(jokers, 3)] & _EVERY_RANK


def _rank_at(position: int) -> int:
    """Positions count on past the king: 14 is the ace again."""
    return (position - 1) % 13 + 1


_RUN_CARDS = [
    [(natural(rank, suit), joker_for(rank, suit)) for rank in map(_rank_at, range(2 * KING))]
    for suit in range(4)
]


@cache
def _runs(ace: Ace, size: int) -> list[tuple[int, ...]]:
    """The ranks of every run of one size. All 13 ranks are one run, listed from the ace."""
    if size >= 13:
        return [tuple(range(ACE, KING + 1))] if size == 13 else []
    last_start = min(KING, _LAST_RUN_POSITION[ace] - size + 1)
    starts = range(ACE, last_start + 1)
    return [tuple(map(_rank_at, range(start, start + size))) for start in starts]


@cache
def _run_ends(ace: Ace, start: int, size: int) -> list[int]:
    """The ranks that make a run one card longer."""
    ranks = set(map(_rank_at, range(start, start + size)))
    return [(set(run) - ranks).pop() for run in _runs(ace, size + 1) if ranks < set(run)]
