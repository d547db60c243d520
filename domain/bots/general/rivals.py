"""What a seat can guess about the others. The numbers are those of games against `greedy`."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from ...game.cards import Card
from ...game.state import Deal
from ..sight import Sight
from .odds import Odds
from .traits import Traits

THREAT_BY_CARDS = (0.3, 0.1, 0.17, 0.03, 0.01)  # With one card left, with two, and so on.
DECAY = 0.8  # In each turn, of the part of a count that a seat can get rid of.


class Rival(NamedTuple):
    turns: float  # That it needs to win the deal.
    threat: float  # The chance that it does so on its next turn.
    points: float  # What its hand counts now,
    least: float  # and after many turns.


class Rivals:
    """Of the seat in turn."""

    def __init__(self, sight: Sight, odds: Odds, traits: Traits) -> None:
        game, deal = sight.game, sight.game.current_deal
        self._sight, self._odds, self._traits = sight, odds, traits
        self.next = game.variant.next_seat(deal)
        self.by_seat = {seat: self._rival(deal, seat) for seat in deal.playing if seat != deal.turn}
        self._count = _mean([each.points for each in self.by_seat.values()])
        self._least = _mean([each.least for each in self.by_seat.values()])

    def count(self, turns: float = 0) -> float:
        """Of the average rival, after some more turns."""
        return self._least + (self._count - self._least) * float(DECAY**turns)

    def openings(self, deal: Deal) -> int:
        """How many unseen cards have a use on the table."""
        rules, copies = self._odds.rules, self._odds.copies
        ends = {card for meld in deal.melds for card in rules.openings(meld.cards)}
        swaps = {card for meld in deal.melds for card in rules.replacements(meld.cards)}
        return sum([copies[card] for card in (*ends, *swaps) if not card.is_joker])

    def use_to_next(self, deal: Deal, card: Card) -> float:
        """The chance that the next seat can put a discard in a meld."""
        odds, sight, seat = self._odds, self._sight, self.next
        if odds.is_wild[card]:
            return 1.0
        for meld in deal.melds:
            if card in odds.rules.openings(meld.cards) + odds.rules.replacements(meld.cards):
                return 0.8 if seat in deal.opened else 0.3
        known = (*sight.known[seat], *(deal.discard if self._traits.digs else ()))
        shunned, partners = sight.shunned[seat], odds.pairings[card]
        hidden = (len(deal.hands[seat]) - len(sight.known[seat])) / odds.unseen
        holds = {
            other: min(odds.copies[other] * hidden, 1) * (0.4 if other in shunned else 1)
            for other in partners
        } | dict.fromkeys(known, 1.0)
        misses = 1.0
        for other, (thirds, _) in partners.items():
            for third in thirds:
                if other < third:
                    misses *= 1 - holds[other] * holds[third]
        # Where all of a hand may count against it, a high card's partners are soon thrown away.
        kept = 1 if self._traits.lays_melds else 0.91 ** odds.value[card]
        return (1 - misses) * kept * (0.3 if card in shunned else 1)

    def _rival(self, deal: Deal, seat: int) -> Rival:
        cards, played = len(deal.hands[seat]), deal.discards / len(deal.playing)
        points = cards * self._odds.usual_value
        if not self._traits.lays_melds:
            return self._unseen_rival(cards, len(self._sight.known[seat]), played)
        if seat in deal.opened:
            threat = THREAT_BY_CARDS[min(cards, len(THREAT_BY_CARDS)) - 1]
            return Rival(3.2 + 0.7 * cards, threat, 0.85 * points, 0.34 * points)
        turns = max(9.5 * (cards / 13) ** 0.5 - 0.55 * played, 3.2 + 0.7 * min(cards, 8), 6)
        return Rival(turns, 0.04 * min(1, played / 8) ** 2, points, 0.4 * points)

    def _unseen_rival(self, cards: int, known: int, played: float) -> Rival:
        """One that shows no melds is judged by the cards it took, and the wild ones it may hold."""
        odds = self._odds
        points, wilds = cards * odds.usual_value, (cards - known) * odds.wilds / odds.unseen
        fresh = 16.4 * (cards / 13) ** 0.5 * (1 + played) ** -0.08
        turns = max(fresh * exp(-0.24 * known - 0.76 * wilds), 1)
        threat = min(1, (played + 1) / 4.3) ** 2 / turns
        return Rival(turns, threat, points * (0.3 + 0.38 * DECAY**played), 0.3 * points)


def _mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers)
