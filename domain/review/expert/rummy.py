"""The expert in Basic Rummy."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from statistics import fmean

from ...bots.expert.masks import RUN_STARTS, outs, points
from ...bots.expert.memory import bag_of, bit, openings_of
from ...bots.expert.network import network_for
from ...bots.expert.openings import NO_OPENINGS
from ...bots.expert.rummy import rummy_kind, rummy_observation, rummy_race, rummy_ways
from ...bots.expert.rummy_features import RummyObservation
from ...bots.expert.rummy_hand import cost, stuck
from ...bots.expert.rummy_plan import worth_of_discard
from ...bots.expert.rummy_steps import Position as Holding
from ...bots.expert.standing import Standing, chance_if
from ...game import Game, Json, Move, Variant
from ...game.cards import JOKER, Card, Cards
from ...game.deadwood import cards_of
from ...game.moves import Discard
from ...game.variants.rummy import Rummy
from ..position import Outcome, ending_of
from .networks import NetworkExpert

HANDS = 16  # How many times the others' hands are dealt, to find what going out scores.


class RummyExpert(NetworkExpert):
    race = staticmethod(rummy_race)

    @staticmethod
    def kind(game: Game) -> str:
        return rummy_kind(len(game.seats))

    @staticmethod
    def quality(variant: Variant, hand: Iterable[Card]) -> int:
        """Little is left out of melds, and many cards would meld that."""
        assert isinstance(variant, Rummy)
        starts = RUN_STARTS[variant.ace]
        left = stuck(bag_of(hand), NO_OPENINGS, starts, variant.distinct_suits)
        return 6 * outs(left.cards, starts).bit_count() - cost(left)

    @property
    def standing(self) -> Standing:
        return self._observation.standing

    def ways(self) -> list[tuple[Json, float]]:
        return rummy_ways(self.memory, self._observation)

    def loose(self, hand: Cards) -> Cards:
        naturals = tuple(card for card in hand if card is not JOKER)
        melded = {card for meld in self.memory.meld_rules.melds_in(naturals) for card in meld}
        return tuple(card for card in naturals if card not in melded)

    def ending(self, before_last: Game, last: Move) -> tuple[Outcome, float]:
        deal, reason = before_last.current_deal, ending_of(before_last, last)
        if reason == "went_out":
            doubled = self._observation.rules.rummy_bonus and not deal.opened_earlier
            return "won", self._chance_after_going_out(1 + doubled)
        assert isinstance(last, Discard)
        table = openings_of(tuple(meld.cards for meld in deal.melds), self.memory.meld_rules)
        holding = Holding(bag_of(deal.hand), table, deal.turn in deal.opened)
        network = network_for(self.kind(before_last))
        worth = worth_of_discard(network, self._observation, holding, bit(last.card))
        return "blocked" if reason else "open", self.chance(worth)

    @cached_property
    def _observation(self) -> RummyObservation:
        return rummy_observation(self.memory)

    def _chance_after_going_out(self, factor: int) -> float:
        """The others hold their known cards, and unseen ones by their clues."""
        opponents, stock, rng = self.memory.opponents, self.memory.stock(), Random(0)
        known = sum(points(each.known) + JOKER.points * each.jokers for each in opponents)
        hidden = sum(each.cards - each.known.bit_count() - each.jokers for each in opponents)
        pool = [*cards_of(stock.unseen), *cards_of(stock.duplicates), *[JOKER] * stock.jokers]
        held = self._observation.hands.any_opponent
        weights = [hidden / len(pool) if card is JOKER else held[card] for card in pool]
        chances = []
        for _ in range(HANDS):
            times = sorted(zip((rng.expovariate(w + 1e-9) for w in weights), pool, strict=True))
            caught = known + sum(card.points for _, card in times[:hidden])
            seat = self.standing.seat
            chances.append(chance_if(self.standing.score, seat, seat, factor * caught))
        return fmean(chances)
