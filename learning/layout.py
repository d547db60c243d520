"""All that the actions and the observations of a table depend on, as its variant gives it."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rommi.domain.game import Variant
from rommi.domain.game.cards import JOKER, NATURALS
from rommi.domain.game.melds import MeldRules
from rommi.domain.game.variants.base import Feature

# A larger hand can hold so many runs with jokers that one number for each is too many to learn.
MAX_HAND_WITH_WHOLE_RUNS = 11


class Layout(NamedTuple):
    features: tuple[Feature, ...]
    meld_rules: MeldRules
    pack_size: int
    copies: int  # Of a natural card.
    jokers: int
    most_cards: int  # In one hand.
    most_melds: int  # On the table.

    @property
    def plane(self) -> int:
        return len(NATURALS) + bool(self.jokers)

    @property
    def has_swaps(self) -> bool:
        return "swap_joker" in self.features and self.jokers > 0

    @property
    def has_runs_in_steps(self) -> bool:
        is_large = self.most_cards > MAX_HAND_WITH_WHOLE_RUNS
        return "meld" in self.features and self.jokers > 0 and is_large


@lru_cache(maxsize=64)
def layout_of(variant: Variant, seats: int) -> Layout:
    pack = variant.pack(seats)
    counts = Counter(pack)
    jokers = counts.pop(JOKER, 0)
    if "deep_draw" in variant.features:
        cards, melds = len(pack), len(pack) // 3
    else:  # A hand is largest after its first draw, as every turn gives a card back.
        cards = variant.hand_size(seats) + 1
        melds = seats * (cards // 3)
    copies = max(counts.values())
    return Layout(variant.features, variant.meld_rules, len(pack), copies, jokers, cards, melds)
