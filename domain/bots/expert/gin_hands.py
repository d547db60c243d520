"""Hands that the opponent in Gin may hold, dealt to fit all that the seat has seen.

Each has the cards that the opponent is known to hold, and otherwise unseen cards, by their clues.
A player keeps what melds, so cards dealt one by one would make hands that are far too poor. The
network says how much deadwood is likely, and hands are built to have that much.
"""

from collections.abc import Iterator
from math import exp, prod
from random import Random

from .gin_features import STARTS, GinObservation, deadwood, describe
from .gin_knock import BANDS, Shown, band_of, showdown, shown
from .masks import each, highest, melds_of_three, outs, points, singly
from .network import BANDS_FROM, KNOCK, Network, evaluate
from .standing import SURE, chance_at, chance_if, worth_at

HANDS = 24  # Shared among the bands of deadwood by their chances, and rounded up.
TRIES = 3  # For a hand to fall into its band.
NEGLIGIBLE = 0.0005
TAKEN_TO_MELD = 4  # How much more likely a meld is for each card in it that came from the pile.


class FittingHands:
    """For a seat that has drawn to `hand`. The same position always gets the same hands."""

    def __init__(self, network: Network, observation: GinObservation, hand: int) -> None:
        self._observation, self._rng = observation, Random(observation.unseen)
        self._held, self._known = observation.hands.next_rival, observation.known
        self._pool = observation.unseen | observation.known
        self._melds = self._weighted(melds_of_three(self._pool, STARTS))
        discard = highest(deadwood(hand) or hand)
        outputs = evaluate(network, describe(observation, hand ^ discard, discard))
        self.hands = [*self._dealt([exp(output) for output in outputs[BANDS_FROM:]])]
        # These few hands err about as much as the network's estimate of the plainest knock does,
        # so their results are moved half way to it.
        worth = self._worth_of(shown(hand ^ discard))
        self._shift = (outputs[KNOCK] - worth) / 2 if abs(worth) < SURE else 0.0

    def chance_after(self, knock: Shown) -> float:
        """Of winning the game. It is exactly 1 if the knock wins it against every hand."""
        worth = self._worth_of(knock)
        return chance_at(
            self._observation.standing.scale, worth + self._shift * (abs(worth) < SURE)
        )

    def _worth_of(self, knock: Shown) -> float:
        stakes, standing = self._observation.stakes, self._observation.standing
        won = weight = 0.0
        for hand, share in self.hands:
            winner, _, gain = showdown(stakes, standing.seat, knock, hand)
            won += share * chance_if(standing.score, standing.seat, winner, gain)
            weight += share
        return worth_at(standing.scale, won / weight)

    def _dealt(self, odds: list[float]) -> Iterator[tuple[int, float]]:
        """Each hand, with its share of the chance."""
        for band, chance in enumerate(part / sum(odds) for part in odds):
            count = int(chance * HANDS) + (chance > NEGLIGIBLE)
            start, width = BANDS[band] - 0.5, BANDS[band + 1] - BANDS[band]
            for number in range(count):
                yield self._hand_in(band, start + width * (number + 0.5) / count), chance / count

    def _hand_in(self, band: int, aim: float) -> int:
        """Or else the nearest to `aim` in deadwood: the cards may allow none in that band."""
        misses = []
        for _ in range(TRIES):
            if band_of(hand := self._filled(self._melded(aim), aim)) == band:
                return hand
            misses.append(hand)
        return min(misses, key=lambda hand: abs(points(deadwood(hand)) - aim))

    def _melded(self, aim: float) -> int:
        """Melds that leave room for the known cards, and for about `aim` in deadwood."""
        a_card = (4.5 + aim / 25) / self._rng.uniform(0.6, 1.4)
        melded, wanted = 0, 9 - int(aim / a_card)
        while (missing := wanted - melded.bit_count()) > 0:
            ends = outs(melded, STARTS) & self._pool if missing % 3 and missing < 5 else 0
            options = self._weighted(singly(ends)) or self._melds
            held = melded | self._known
            fits = [o for o in options if not o[0] & melded and (o[0] | held).bit_count() <= 10]
            if not fits:
                break
            melded |= self._rng.choices(*zip(*fits, strict=True))[0]
        return melded

    def _filled(self, melded: int, aim: float) -> int:
        """Ten cards. Those that are added bring the deadwood near to `aim`."""
        hand = melded | self._known
        cards = [card for card in each(self._pool) if not hand >> card & 1]
        for room in range(min(10 - hand.bit_count(), len(cards)), 0, -1):
            wanted = (aim - points(hand ^ melded)) / room
            fit = [(0.3 + ((min(rank, 10) - wanted) / room) ** 2) ** -2 for rank in range(1, 14)]
            [card] = self._rng.choices(cards, [self._held[c] * fit[c % 13] + 1e-12 for c in cards])
            cards.remove(card)
            hand |= 1 << card
        return hand

    def _weighted(self, melds: list[int]) -> list[tuple[int, float]]:
        def weight(card: int) -> float:
            return TAKEN_TO_MELD if self._known >> card & 1 else self._held[card] + 1e-6

        return [(meld, prod(map(weight, each(meld)))) for meld in melds]
