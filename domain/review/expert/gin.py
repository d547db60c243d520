"""The expert in Gin."""

from collections.abc import Iterable
from functools import cached_property, reduce

from ...bots.expert.gin import gin_observation, gin_race, gin_ways
from ...bots.expert.gin_features import STARTS, GinObservation, deadwood, describe
from ...bots.expert.gin_hands import FittingHands
from ...bots.expert.gin_knock import Shown, shown
from ...bots.expert.gin_plan import worth_of_keeping
from ...bots.expert.masks import outs, points
from ...bots.expert.memory import bit, mask
from ...bots.expert.network import KEEP, evaluate, network_for
from ...bots.expert.openings import joined, openings_on
from ...bots.expert.standing import Standing
from ...game import Game, Json, Move, Variant
from ...game.cards import Card, Cards
from ...game.deadwood import arrange
from ...game.moves import Discard, Knock
from ..position import Outcome, ending_of
from .networks import NetworkExpert


class GinExpert(NetworkExpert):
    race = staticmethod(gin_race)

    @staticmethod
    def kind(game: Game) -> str:
        return "gin"

    @staticmethod
    def quality(variant: Variant, hand: Iterable[Card]) -> int:
        """Little is left out of melds, and many cards would meld that."""
        dead = deadwood(mask(hand))
        return 2 * outs(dead, STARTS).bit_count() - points(dead)

    @property
    def standing(self) -> Standing:
        return self._observation.standing

    def ways(self) -> list[tuple[Json, float]]:
        return gin_ways(self.memory, self._observation)

    def loose(self, hand: Cards) -> Cards:
        return arrange(hand).unmatched

    def ending(self, before_last: Game, last: Move) -> tuple[Outcome, float]:
        assert isinstance(last, Discard | Knock)
        observation, kept = self._observation, mask(self.memory.hand) ^ bit(last.card)
        if isinstance(last, Knock):
            knock = _as_named(kept, last.melds) if last.melds else shown(kept)
            return "shown" if knock.deadwood else "won", self._hands.chance_after(knock)
        estimate = evaluate(network_for("gin"), describe(observation, kept, bit(last.card)))[KEEP]
        worth = worth_of_keeping(observation, kept, estimate)
        return "blocked" if ending_of(before_last, last) else "open", self.chance(worth)

    @cached_property
    def _observation(self) -> GinObservation:
        return gin_observation(self.memory)

    @cached_property
    def _hands(self) -> FittingHands:
        return FittingHands(network_for("gin"), self._observation, mask(self.memory.hand))


def _as_named(kept: int, melds: tuple[Cards, ...]) -> Shown:
    masks = [*map(mask, melds)]
    openings = reduce(joined, (openings_on(meld, STARTS) for meld in masks))
    return Shown(points(kept ^ sum(masks)), openings)
