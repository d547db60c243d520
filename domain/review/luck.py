"""How the hands that a seat was dealt compare with those of fair shuffles."""

from collections.abc import Collection, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist

from ..game import Variant, evolve, replay
from ..game.cards import JOKER, Cards, without
from ..game.events import DealStarted, Entry
from ..game.state import Deal
from .expert import expert_for

FAIR_HANDS = 199


def ranks_of(log: Sequence[Entry], seat: int) -> list[float]:
    """The rank of a seat's hand in each deal that it was dealt into."""
    game = replay(log[:1])
    starts = [event for _, _, event in log if isinstance(event, DealStarted)]
    deals = [evolve(game, event).current_deal for event in starts if seat not in event.out]
    return [rank_of(game.variant, deal.hands[seat], deal) for deal in deals]


def rank_of(variant: Variant, hand: Cards, deal: Deal | None = None) -> float:
    """The share of fair hands that are worse. The deal says what is wild, and how many play.

    Each hand meets a sample of its own, and ties fall by lot. So fair hands have every rank equally
    often, and no error of one sample adds up over many games.
    """
    quality, rng = expert_for(variant).quality, Random(bytes(hand))
    pack = variant.pack(len(deal.hands) if deal else 2)
    if deal and deal.wild:
        hand, pack = (
            tuple([JOKER if variant.is_wild(card, deal) else card for card in cards])
            for cards in (hand, without(pack, deal.wild))
        )
    own = quality(variant, hand)
    others = [quality(variant, rng.sample(pack, len(hand))) for _ in range(FAIR_HANDS)]
    worse = sum(other < own for other in others) + rng.randint(0, others.count(own))
    return (worse + 0.5) / (FAIR_HANDS + 1)


def luck_of(ranks: Collection[float]) -> float:
    """The share of fair shuffles that deal worse hands, taken together (Stouffer's method)."""
    normal = NormalDist()
    return normal.cdf(sum(map(normal.inv_cdf, ranks)) / sqrt(len(ranks) or 1))
