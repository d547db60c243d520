"""How the hands that a seat was dealt compare with those of fair shuffles."""

from collections.abc import Collection, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist

from ..game import Variant
from ..game.cards import Cards
from ..game.events import DealStarted, Entry, GameCreated
from .expert import expert_for

FAIR_HANDS = 199


def ranks_of(log: Sequence[Entry], seat: int) -> list[float]:
    """The rank of a seat's hand in each deal."""
    created = log[0].event
    assert isinstance(created, GameCreated)
    deals = [event for _, _, event in log if isinstance(event, DealStarted)]
    return [rank_of(created.variant, deal.hand(seat)) for deal in deals]


def rank_of(variant: Variant, hand: Cards) -> float:
    """The share of fair hands that are worse.

    Each hand meets a sample of its own, and ties fall by lot. So fair hands have every rank equally
    often, and no error of one sample adds up over many games.
    """
    quality = expert_for(variant).quality
    rng, pack, own = Random(bytes(hand)), variant.pack(), quality(variant, hand)
    others = [quality(variant, rng.sample(pack, len(hand))) for _ in range(FAIR_HANDS)]
    worse = sum(other < own for other in others) + rng.randint(0, others.count(own))
    return (worse + 0.5) / (FAIR_HANDS + 1)


def luck_of(ranks: Collection[float]) -> float:
    """The share of fair shuffles that deal worse hands, taken together (Stouffer's method)."""
    normal = NormalDist()
    return normal.cdf(sum(map(normal.inv_cdf, ranks)) / sqrt(len(ranks) or 1))
