import random
from itertools import chain

import pytest

from rommi.domain.game.cards import NATURALS, names, parse_cards
from rommi.domain.game.deadwood import arrange, defend, least_deadwood, mask_of
from tests.domain.game import brute_force


def cards_to_deal(rng, crowded, ranks=5):
    """The pack, or only a few neighbouring ranks of it, so that melds overlap."""
    low = rng.randint(1, 14 - ranks)
    return [card for card in NATURALS if not crowded or low <= card.rank < low + ranks]


def assert_sound(arrangement, hand, shown=()):
    table = [tuple(names(meld)) for meld in shown]
    for card, meld in arrangement.lay_offs:
        table[meld] += (card.name,)
        assert brute_force.is_meld(table[meld])
    assert all(brute_force.is_meld(tuple(names(meld))) for meld in arrangement.melds)
    laid = [card for card, _ in arrangement.lay_offs]
    assert sorted(chain(*arrangement.melds, laid, arrangement.unmatched)) == sorted(hand)


@pytest.mark.parametrize(
    ("hand", "least"),
    [
        ("", 0),
        ("QC KC AC", 21),
        ("QC KC AD 2D", 23),
        ("7C 7D 7H 8H 9H", 14),
        ("7C 7D 7H 7S 8H 9H", 0),
        ("3C 3D 3H 4C 4D 4H 5C 5D 5H 5S 6C", 5),
    ],
)
def test_least_deadwood(hand, least):
    assert least_deadwood(mask_of(parse_cards(hand))) == least


def test_own_melds_agree_with_brute_force():
    rng = random.Random(1)
    for trial in range(800):
        hand = tuple(rng.sample(cards_to_deal(rng, trial % 4), rng.choice([7, 10, 11])))
        best = arrange(hand)
        assert_sound(best, hand)
        least = brute_force.least_deadwood(names(hand))
        assert best.deadwood == least_deadwood(mask_of(hand)) == least, hand


def test_the_defence_agrees_with_brute_force():
    rng, chained = random.Random(2), 0
    for _ in range(400):
        cards = rng.sample(cards_to_deal(rng, True, ranks=rng.randint(5, 8)), 20)
        shown, hand = arrange(tuple(cards[:10])).melds, tuple(cards[10:])
        best = defend(hand, shown)
        assert_sound(best, hand, shown)
        least = brute_force.least_deadwood(names(hand), map(names, shown))
        assert best.deadwood == least, (hand, shown)
        chained += len(best.lay_offs) > len({meld for _, meld in best.lay_offs})
    assert chained > 20


def test_the_solver_agrees_with_open_spiel_on_100_000_hands():
    peer = pytest.importorskip("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10)
    numbers = {card: peer.card_int(card.name[0] + card.name[1].lower()) for card in NATURALS}
    rng = random.Random(3)
    for batch in range(1000):
        cards = cards_to_deal(rng, batch % 2, ranks=rng.randint(4, 7))
        for _ in range(100):
            hand = rng.sample(cards, 10)  # Of eleven, OpenSpiel would discard one.
            theirs = peer.min_deadwood([numbers[card] for card in hand])
            assert least_deadwood(mask_of(hand)) == theirs, hand
