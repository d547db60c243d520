"""How many turns a hand is from being all melds.

A whole hand has as many cards as this one. Its melds stay, its best pairs each lack a card, and
the other places need new melds, or cards that extend one. Each such hole fills as often as its
outs come, and a wild card fills any. The weights were fitted to the turns that hands then took.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ...game.cards import JOKER, Card, Cards, with_card, without
from ...game.melds import extended, kind_of
from .odds import Odds
from .packing import Packer, Packing, cards_in
from .traits import Traits

PACKINGS = 3  # Of one hand, that are compared.

# These are outs, in multiples of those of a usual card.
FROM_A_SINGLE = (1.2, 23.5)  # The two holes of a meld that has one card so far.
NEW_MELD_ENDS = 1.5
REGROUPING = 2.76  # What comes of ways to fill a hole that are not in sight yet.
REGROUPING_FOR_A_RUN = 3.8


class Shape(NamedTuple):
    turns: float
    turns_to_runs: float  # Until it has the runs without which no meld counts.
    melded: Cards
    wilds: Cards
    loose: Cards
    outs: dict[Card, float]  # Of each loose card.
    covered: Cards  # The loose cards that make melds with the wild ones.


class Shapes:
    """Of any part of one hand, beside one table."""

    def __init__(self, hand: Cards, table: Sequence[Cards], odds: Odds, traits: Traits) -> None:
        self._odds, self._table, self._traits = odds, table, traits
        # In a pure run, a wild card may be itself.
        naturals = hand[: len(hand) - hand.count(JOKER)] if traits.pure_run else self._plain(hand)
        self._packer = Packer(naturals, table, odds)

    def of(self, hand: Cards) -> Shape:
        plain = self._plain(hand)
        wilds, packings = without(hand, *plain), self._packer.choices(plain, PACKINGS)
        ways = [(plain, wilds, packing) for packing in packings]
        if self._traits.pure_run and not _runs(packings[0]):
            for wild in dict.fromkeys(wilds[: len(wilds) - wilds.count(JOKER)]):
                more = with_card(plain, wild)
                with_runs = filter(_runs, self._packer.choices(more, 2))
                ways += [(more, without(wilds, wild), packing) for packing in with_runs]
        shapes = (_Sorted(*way, self._table, self._odds, self._traits).shape() for way in ways)
        return min(shapes, key=lambda shape: shape.turns + 0.3 * shape.turns_to_runs)

    def uses(self, hand: Cards) -> dict[Card, float]:
        """Roughly what each card is good for, to tell which discards are worth weighing."""
        odds, plain = self._odds, self._plain(hand)
        uses = dict.fromkeys(hand, 1000.0) | dict.fromkeys(plain, 100.0)
        for rank, packing in enumerate(self._packer.choices(plain, PACKINGS)):
            loose = without(plain, *cards_in(packing))
            for card in loose:
                use = rank + 0.03 * odds.promise(card) - 0.3 * odds.value[card]
                for other, (thirds, is_run) in odds.pairings[card].items():
                    if other in loose and loose.count(card) == 1:
                        use += odds.outs(thirds) * (1.5 if is_run and self._traits.runs else 1)
                uses[card] = min(uses[card], use)
        return uses

    def _plain(self, hand: Cards) -> Cards:
        return tuple([card for card in hand if not self._odds.is_wild[card]])


class _Part(NamedTuple):
    """Loose cards that one more would make into a meld."""

    outs: float
    cards: Cards
    is_run: bool


class _Sorted:
    """A hand with some of its cards set aside in melds."""

    def __init__(
        self,
        plain: Cards,
        wilds: Cards,
        packing: Packing,
        table: Sequence[Cards],
        odds: Odds,
        traits: Traits,
    ) -> None:
        self._odds, self._wilds, self._melded = odds, wilds, cards_in(packing)
        self._loose = without(plain, *self._melded)
        self._runs_lacking = traits.runs - _runs(packing)
        self._lacks_pure_run = traits.pure_run and not _runs(packing)
        self._outs = dict.fromkeys(self._loose, 0.0)

        grown = {group.onto: group.meld for group in packing}
        melds = [grown.get(at, meld) for at, meld in enumerate(table)]
        melds += [group.meld for group in packing if group.onto is None]
        ends, self._next_in_line = _ends(odds, melds, self._loose)
        self._extensions = odds.outs(ends)
        for card, end in self._next_in_line.items():
            self._outs[card] += odds.outs([end])

        self._pairs: list[_Part] = []
        self._runs_by_out: dict[Card, set[Card]] = defaultdict(set)
        useful = {*self._next_in_line.values()}
        for pair in combinations(self._outs, 2):
            if pairing := odds.pairings[pair[0]].get(pair[1]):
                self._pairs.append(part := _Part(odds.outs(pairing.outs), pair, pairing.is_run))
                useful.update(pairing.outs)
                for card in pair:
                    self._outs[card] += part.outs
                for third in pairing.outs if pairing.is_run else ():
                    self._runs_by_out[third].update(pair)
        self._pairs.sort(reverse=True)
        self._useful = odds.outs(useful)

    def shape(self) -> Shape:
        odds, spare = self._odds, (len(self._loose) + len(self._wilds)) % 3
        to_pure = self._turns_to_pure_run() if self._lacks_pure_run else 0.0
        plans = [self._plan(to_pure)]
        longer = [
            _Part(odds.outs([out]), tuple(sorted(run)), True)
            for out, run in self._runs_by_out.items()
            if 2 < len(run) <= 2 + spare
        ]
        if longer:
            plans.append(self._plan(to_pure, max(longer, key=lambda part: len(part.cards))))
        turns, to_runs, parts = min(plans)
        covered = sum(sorted(parts, key=odds.points, reverse=True)[: len(self._wilds)], ())
        return Shape(turns, to_runs, self._melded, self._wilds, self._loose, self._outs, covered)

    def _plan(self, to_pure: float, long: _Part | None = None) -> tuple[float, float, list[Cards]]:
        """The turns to a whole hand, those to its runs, and what a wild card would complete."""
        odds, wilds, usual = self._odds, len(self._wilds), self._odds.usual_outs
        groups, spare = divmod(len(self._loose) + wilds, 3)
        runs, free, to_runs, unused = self._runs_lacking, [*self._loose], to_pure, self._useful
        holes: list[float] = []
        parts: list[Cards] = []
        for group in range(max(groups, runs)):
            is_first_with_wilds = group == (self._lacks_pure_run and runs > 1)
            choices = [long] if long and is_first_with_wilds else self._pairs
            if part := _take(choices, free, run=group < runs):
                unused, spare = unused - part.outs, spare - (len(part.cards) - 2)
            if group == 0 and self._lacks_pure_run:
                continue
            holes += [part.outs] if part else [outs * usual for outs in FROM_A_SINGLE]
            parts += [part.cards] if part else []
            if group < runs and len(holes) > wilds:
                to_runs += odds.unseen / (odds.outs(self._runs_by_out) + odds.wilds + usual)
        extension = self._extensions + NEW_MELD_ENDS * usual * groups
        near = [odds.outs([end]) for card, end in self._next_in_line.items() if card in free]
        if spare == 2 and near:
            holes.append(max(near) + 0.4 * extension)
        else:
            holes += [extension * (1 if spare == 1 else 0.9)] * spare
        reserve = 0.144 * max(unused, 0) + 0.031 * sum(map(odds.promise, self._outs)) / usual
        reserve += 0.073 * self._extensions * (groups > 0)
        turns = _turns_to_fill(holes, wilds, reserve, odds)
        if to_pure:  # The two waits overlap.
            turns += to_pure - 0.51 * turns * to_pure / (turns + to_pure)
        return max(turns, 1.0), to_runs, parts

    def _turns_to_pure_run(self) -> float:
        """Cards that are in a set or are wild may go into it too, at a price."""
        odds, held = self._odds, {*self._loose, *self._melded, *self._wilds} - {JOKER}
        dear = {
            third
            for card in held.difference(self._loose)
            for other, (thirds, is_run) in odds.pairings[card].items()
            if is_run and other in held
            for third in thirds
        }
        outs = odds.outs(self._runs_by_out) + 0.39 * odds.outs(dear.difference(self._runs_by_out))
        promise = sum([odds.promise(card, in_a_run=True) for card in self._outs]) / odds.usual_outs
        return odds.unseen / (0.67 * outs + 0.07 * promise + REGROUPING_FOR_A_RUN * odds.usual_outs)


def _take(parts: list[_Part], free: list[Card], *, run: bool) -> _Part | None:
    """The first part whose cards are free, which they then no longer are."""
    for part in parts:
        if (part.is_run or not run) and all(map(free.__contains__, part.cards)):
            for card in part.cards:
                free.remove(card)
            return part
    return None


def _turns_to_fill(holes: list[float], wilds: int, reserve: float, odds: Odds) -> float:
    """The likeliest holes tend to fill first, and cards in reserve help while many are open."""
    turns, slowest, mean = 0.0, 0.0, sum(holes) / (len(holes) or 1)
    always = odds.wilds + REGROUPING * odds.usual_outs
    for left, outs in enumerate(sorted(holes), 1):
        slowest += outs
        if left > wilds:
            helping = reserve * (left - wilds + 0.5) / (len(holes) - wilds + 0.5)
            turns += odds.unseen / (always + 0.85 * slowest + 0.15 * left * mean + helping)
    return turns


def _ends(odds: Odds, melds: list[Cards], loose: Cards) -> tuple[set[Card], dict[Card, Card]]:
    """The cards that extend the melds, and for the loose cards next in line, what they wait for."""
    ends, next_in_line = set(), {}
    for meld in melds:
        for end in odds.rules.openings(meld):
            if not end.is_joker:
                ends.add(end)
                for card in odds.rules.openings(extended(meld, end)):
                    if card in loose and card in odds.pairings[end]:
                        next_in_line[card] = end
    return ends, next_in_line


def _runs(packing: Packing) -> int:
    return sum([len(group.cards) // 3 for group in packing if kind_of(group.meld) == "run"])
