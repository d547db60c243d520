import random
from collections import Counter

import pytest

from rommi.domain.game import variant_named
from rommi.domain.game.cards import parse_cards
from rommi.domain.review.luck import luck_of, rank_of

VARIANTS = [variant_named("gin"), variant_named("rummy", {"decks": 2, "jokers": 4})]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_fair_hands_have_each_rank_as_often(variant):
    rng = random.Random(1)
    hands = [tuple(sorted(rng.sample(variant.pack(2), 10))) for _ in range(120)]
    quarters = Counter(int(rank_of(variant, hand) * 4) for hand in hands)

    assert sum((quarters[each] - 30) ** 2 / 30 for each in range(4)) < 11.3  # Chi-squared, 1%.


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_a_stacked_hand_stands_out(variant):
    assert rank_of(variant, parse_cards("AC 2C 3C 4D 5D 6D 9C 9H 9S KS")) > 0.97
    assert rank_of(variant, parse_cards("7C TC KC 6D 9D QD 8H JH 5S KS")) < 0.1


def test_a_small_edge_adds_up_over_many_hands():
    assert luck_of([]) == 0.5
    assert luck_of([0.6]) == pytest.approx(0.6)
    assert luck_of([0.3, 0.7] * 50) == pytest.approx(0.5)
    assert luck_of([0.6] * 100) > 0.99
