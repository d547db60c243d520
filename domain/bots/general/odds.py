"""How likely each card is to come, and which cards go together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ...game.cards import JOKER, NATURALS, Card, Cards
from ...game.melds import MeldRules, kind_of

FROM_THE_PILE = 1.6  # An out counts for more than one card, since it may be discarded too.
BURIED = 1.5  # What an out counts for where it lies in a pile that can be dug into.

_IN_HAND = (*NATURALS, JOKER)


class Pairing(NamedTuple):
    outs: Cards  # The cards that make a meld with the two.
    is_run: bool


class Odds:
    """For one seat. The lists are by card, and outs are counted among the `unseen` cards."""

    def __init__(
        self,
        rules: MeldRules,
        unseen: Cards,
        buried: Cards = (),
        value: Callable[[Card], int] = lambda card: card.points,
        is_wild: Callable[[Card], bool] = lambda card: card.is_joker,
    ) -> None:
        self.rules, self.pairings, self.unseen = rules, _pairings(rules), max(len(unseen), 1)
        self.value, self.is_wild = [*map(value, _IN_HAND)], [*map(is_wild, _IN_HAND)]
        self.copies, self._outs = [0] * len(_IN_HAND), [0.0] * len(_IN_HAND)
        for card in unseen:
            self.copies[card] += 1
            self._outs[card] += 1 if self.is_wild[card] else FROM_THE_PILE
        for card in buried:
            self._outs[card] += BURIED
        self.wilds = sum(map(self.is_wild.__getitem__, unseen))
        self.usual_value = self.points(unseen) / self.unseen
        self.usual_outs = max(self.outs(NATURALS), 1) / len(NATURALS)
        self._promises: dict[tuple[Card, bool], float] = {}

    def outs(self, cards: Iterable[Card]) -> float:
        return sum(map(self._outs.__getitem__, cards))

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value.__getitem__, cards))

    def promise(self, card: Card, *, in_a_run: bool = False) -> float:
        """The ways in which two cards that are still to come make a meld with this one."""
        if (ways := self._promises.get((card, in_a_run))) is None:
            ways = self._promises[card, in_a_run] = sum(
                self._outs[other] * self.outs(thirds) / 2
                for other, (thirds, is_run) in self.pairings[card].items()
                if is_run or not in_a_run
            )
        return ways


@lru_cache(maxsize=16)
def _pairings(rules: MeldRules) -> list[dict[Card, Pairing]]:
    """For each natural card, those with which it is one short of a meld."""
    thirds: dict[tuple[Card, Card, bool], list[Card]] = defaultdict(list)
    for meld in rules.melds_in(NATURALS):
        for at, card in enumerate(meld if len(meld) == 3 else ()):
            for other, third in (meld[at - 1], meld[at - 2]), (meld[at - 2], meld[at - 1]):
                thirds[card, other, kind_of(meld) == "run"].append(third)
    pairings: list[dict[Card, Pairing]] = [{} for _ in NATURALS]
    for (card, other, is_run), outs in thirds.items():
        pairings[card][other] = Pairing(tuple(outs), is_run)
    return pairings
