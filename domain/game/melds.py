"""Sets and runs: which cards make one, and what can be added to it or swapped out of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

from .cards import ACE, JOKER, KING, NO_SUIT, Card, Cards, joker_for, natural

Ace = Literal["either", "low", "around"]

_LAST_RUN_POSITION = {"low": KING, "either": KING + 1, "around": KING + 12}


def kind_of(meld: Cards) -> Literal["set", "run"]:
    return "set" if meld[0].rank == meld[1].rank else "run"


@dataclass(frozen=True)
class MeldRules:
    """What counts as a meld at one table. A meld is a tuple of cards in the order it is shown."""

    ace: Ace = "either"
    distinct_suits: bool = False

    def readings(self, cards: Cards) -> list[Cards]:
        """Every meld that these cards can be, in whatever order they come, jokers spelled out."""
        if len(cards) < 3 or all(card.is_joker for card in cards):
            return []
        known = [card for card in cards if card is not JOKER]
        return [*self._as_set(known, len(cards)), *self._as_runs(known, len(cards))]

    def melds_in(self, hand: Cards) -> list[Cards]:
        """Every meld that can be laid from a hand, each once."""
        return [*self._sets_in(hand), *self._runs_in(hand)]

    def lay_offs(self, meld: Cards, card: Card) -> list[Card]:
        """The ways in which a card extends a meld: a bare joker may fit at either end."""
        openings = self.openings(meld)
        if card is JOKER:
            return [opening for opening in openings if opening.is_joker]
        return [card] if card in openings else []

    def openings(self, meld: Cards) -> Cards:
        """Every card, natural or spelled-out joker, that can be laid off on a meld."""
        rank, suit = meld[0].rank, meld[0].suit
        if kind_of(meld) == "set":
            return () if len(meld) == 4 else (*self._may_join_set(meld), joker_for(rank))
        ranks = _run_ends(self.ace, rank, len(meld))
        return tuple(make(end, suit) for end in ranks for make in (natural, joker_for))

    def replacements(self, meld: Cards) -> Cards:
        """The natural cards that can take the place of a joker in a meld."""
        jokers = [card for card in meld if card.is_joker]
        if jokers and kind_of(meld) == "set":
            return self._may_join_set(meld)
        return tuple(natural(joker.rank, joker.suit) for joker in jokers)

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

    def _sets_in(self, hand: Cards) -> Iterator[Cards]:
        jokers = hand.count(JOKER)
        by_rank: dict[int, list[Card]] = {}
        for card in hand[: len(hand) - jokers]:
            by_rank.setdefault(card.rank, []).append(card)
        for naturals in by_rank.values():
            if len(naturals) + jokers >= 3:
                cards = naturals + [JOKER] * jokers
                for chosen in dict.fromkeys([*combinations(cards, 3), *combinations(cards, 4)]):
                    if known := [card for card in chosen if card is not JOKER]:
                        yield from self._as_set(known, len(chosen))

    def _runs_in(self, hand: Cards) -> Iterator[Cards]:
        held, jokers = set(hand), hand.count(JOKER)
        last = _LAST_RUN_POSITION[self.ace]

        def grow(run: Cards, suit: int, position: int, jokers_used: int) -> Iterator[Cards]:
            if len(run) >= 3 and jokers_used < len(run):
                yield run
            if position <= last:
                card = natural(_rank_at(position), suit)
                if card in held:
                    yield from grow((*run, card), suit, position + 1, jokers_used)
                if jokers_used < jokers:
                    stand_in = joker_for(card.rank, suit)
                    yield from grow((*run, stand_in), suit, position + 1, jokers_used + 1)

        for suit in range(4):
            ranks = [card.rank for card in hand if card.suit == suit]
            if ranks and len(ranks) + jokers >= 3:
                for start in range(ACE, KING + 1) if jokers else dict.fromkeys(ranks):
                    yield from grow((), suit, start, 0)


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


def _rank_at(position: int) -> int:
    """Positions count on past the king: 14 is the ace again."""
    return (position - 1) % 13 + 1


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
