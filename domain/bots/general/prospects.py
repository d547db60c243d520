"""The chance of winning the game that the end of a turn leaves.

The deal is a race between the turns that the hand needs and those that the rivals seem to need.
Each result adds points, as the variant's traits say, and the objective turns totals into a chance.
"""

from functools import partial
from math import exp
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

from ...game import Game, Move
from ...game.cards import Card, Cards
from ...game.events import DealEnded
from ...game.state import Deal, replace
from ..sight import Sight, played
from .odds import Odds
from .ripening import SHRINKING, ripened
from .rivals import Rivals
from .shapes import Shape
from .standing import Standing
from .traits import traits_of

SIZES = (0.3, 0.85, 1.85)  # A count as multiples of its mean, each as likely.
SHARPNESS = 1.8  # With half the turns to go, a seat has 2 ** SHARPNESS times the odds.
FED_POINTS = 20  # What a rival lays with a discard that it can use.
SAMPLES = 4  # Of the hidden cards, for a move that ends the deal.


class Outlook(NamedTuple):
    outcome: Literal["won", "shown", "blocked", "open"]  # `shown` leaves it to the hidden cards.
    chance: float  # Of winning the game.
    lead: float  # The points that the seat can expect to gain on its average rival.


class Laid(NamedTuple):
    """What this turn has put on the table so far."""

    points: float = 0  # That it scores.
    openings: int = 0  # How many more of the unseen cards have a use there.


class Prospects:
    """For the seat in turn, until its turn ends."""

    def __init__(self, sight: Sight) -> None:
        variant, deal = sight.game.variant, sight.game.current_deal
        self._sight, self._variant, self._seat = sight, variant, deal.turn
        self.traits = traits_of(variant)
        self.odds = Odds(
            variant.meld_rules,
            sight.unseen,
            deal.discard if self.traits.digs else (),
            partial(variant.value, deal=deal),
            partial(variant.is_wild, deal=deal),
        )
        self._rivals = Rivals(sight, self.odds, self.traits)
        self._others = len(self._rivals.by_seat)
        self._banked, self._openings = self._banked_in(deal), self._rivals.openings(deal)
        self._standing = Standing(sight, self._banked)
        discards: float = variant.max_turns - deal.discards
        if "new_stock" not in variant.features:
            discards = min(discards, 1.5 * len(deal.stock) + 1)
        self._turns_left = discards / len(deal.playing)

    def laid(self, deal: Deal) -> Laid:
        if deal.melds == self._sight.game.current_deal.melds:
            return Laid()
        points = self._banked_in(deal)[self._seat] - self._banked[self._seat]
        return Laid(points, self._rivals.openings(deal) - self._openings)

    def playing_on(
        self, deal: Deal, laid: Laid, kept: Cards, shape: Shape, discard: Card, ahead: float = 0
    ) -> Outlook:
        """`ahead` is the part of a turn that the hand is yet to have before the rivals move."""
        traits, rivals = self.traits, self._rivals
        fed, turns = rivals.use_to_next(deal, discard), max(shape.turns - ahead, 0.5)
        wins, threat, length = self._race(turns, fed, laid.openings)
        ends, horizon = min(self._turns_left / (2 * length), 1), min(length, self._turns_left - 0.5)

        now = min(self._variant.count(kept, deal), traits.full_count) * SHRINKING**ahead
        is_open = self._seat in deal.opened
        ripe = ripened(shape, self.odds, traits, max(horizon, 0) + ahead, now, is_open=is_open)
        own = laid.points + traits.laid * ripe.laid
        whole = laid.points + traits.laid * ripe.whole
        count, left = rivals.count(), rivals.count(horizon)
        theirs = traits.laid * (count - left + FED_POINTS * fed + laid.openings)
        # A hand that is far from whole will hardly be held back until it is.
        factor = 1 if is_open else 1 + (traits.in_one_turn - 1) * exp(-turns / 6)

        at_once = traits.laid * FED_POINTS * fed
        results = [(ends * threat, self._lost(laid.points, at_once, now, count))]
        for size in SIZES:
            won = self._won(whole, theirs, factor * min(size * left, traits.full_count))
            lost = self._lost(own, theirs, min(size * ripe.left, traits.full_count), left)
            results += [(ends * wins / 3, won), (ends * (1 - wins - threat) / 3, lost)]
        if ends < 1:
            blocked = own + traits.if_blocked * ripe.left, theirs + traits.if_blocked * left
            results.append((1 - ends, blocked))
        chance = lead = 0.0
        for share, (mine, others) in results:
            chance += share * self._standing.about(mine, others)
            lead += share * (mine - others)
        return Outlook("open", chance, lead * self._variant.merit(1))

    def ended(self, before: Game, move: Move, deal: Deal) -> Outlook:
        """Of a move after which the seat has no more turns. `deal` is what it leads to."""
        seat, standing, sign = self._seat, self._standing, self._variant.merit(1)
        if deal.ending is None:  # The others play on.
            cost = self._banked_in(deal)[seat] - self._banked[seat]
            own, theirs = self._lost(cost, 0, 0, self._rivals.count(4))
            return Outlook("open", standing.after(own, theirs), sign * (own - theirs))
        hand, shown = deal.ending.hands[seat], deal.ending.arrangements
        is_whole = not hand or bool(shown and not shown[seat].deadwood)
        if is_whole and not self.traits.lays_melds:  # Hands dealt at random would count too much.
            counts = (max(size * self._rivals.count(), 1) for size in SIZES)
            ends = [self._won(0, 0, min(count, self.traits.full_count)) for count in counts]
            chance = fmean([standing.after(*each) for each in ends])
            return Outlook("won", chance, sign * fmean([own - theirs for own, theirs in ends]))
        totals, winners = [], set()
        for sample in range(SAMPLES):
            end = played(self._sight.dealt(before, Random(sample)), move).current_deal
            assert end.ending
            score = self._variant.score(end, end.ending)
            totals.append([total + score.points(at) for at, total in enumerate(before.scores)])
            winners.add(score.winner)
        chance, lead = fmean(map(standing.chance, totals)), fmean(map(standing.lead, totals))
        if winners == {None}:
            return Outlook("blocked", chance, sign * lead)
        return Outlook("won" if is_whole and winners == {seat} else "shown", chance, sign * lead)

    def _race(self, turns: float, fed: float, openings: int) -> tuple[float, float, float]:
        """The chances of winning the deal and of losing it this round, and the turns it lasts."""
        haste, pace, threat = 1 + openings / self.odds.unseen, 0.0, 0.0
        for seat, rival in self._rivals.by_seat.items():
            helped = fed * (seat == self._rivals.next)
            pace += (max(haste, 0.1) / (rival.turns * (1 - 0.15 * helped))) ** SHARPNESS
            threat += (1 - threat) * min(rival.threat * max(haste, 0.1) * (1 + 1.2 * helped), 0.9)
        own = turns**-SHARPNESS
        return (1 - threat) * own / (own + pace), threat, 0.9 * (own + pace) ** (-1 / SHARPNESS)

    def _won(self, own: float, theirs: float, count: float) -> tuple[float, float]:
        """What the seat and its average rival add, if it catches each of them with this count."""
        traits = self.traits
        return own + traits.to_winner * count * self._others, theirs + traits.to_loser * count

    def _lost(self, own: float, theirs: float, count: float, left: float) -> tuple[float, float]:
        """The same, if a rival lays the points it has `left`, and catches the seat with `count`."""
        traits, losers = self.traits, self._others - 1
        winner = traits.laid * left + traits.to_winner * (count + losers * left)
        shared = (winner + losers * traits.to_loser * left) / self._others
        return own + traits.to_loser * count, theirs + shared

    def _banked_in(self, deal: Deal) -> list[float]:
        """By seat, what it adds whatever becomes of its hand."""
        ending = DealEnded(deal.number, "blocked", deal.hands)
        score = self._variant.score(replace(deal, ending=ending), ending)
        rate, count = self.traits.if_blocked, self._variant.count
        return [
            score.points(seat) - (rate and rate * count(hand, deal))
            for seat, hand in enumerate(deal.hands)
        ]
