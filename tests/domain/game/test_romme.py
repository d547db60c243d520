"""Rommé: the first melds, the swapped joker, and totals that count against a seat."""

import random
from dataclasses import replace

import pytest

from rommi.domain.game.cards import fresh_pack, names
from rommi.domain.game.commands import CheckClock
from rommi.domain.game.guide import guide_view
from rommi.domain.game.scoring import places
from tests import positions
from tests.domain.game import brute_force_family as oracle
from tests.positions import melds_of, moves, played, refusal, result_of, run, scored

HAND = "KH KS KD 2C 3C 4C 5C 9D 7H"


def given(*hand, **position):
    return positions.given(*hand, variant="romme", **position)


def opened(*hand, **position):
    game = given(*hand, **position)
    return replace(game, deal=replace(game.deal, opened=frozenset({0, 1}), opened_earlier=True))


def test_the_first_melds_have_to_reach_the_total_in_one_turn():
    game = given(HAND, melds=["4H 5H 6H"])
    assert moves(game, "meld") == {"meld KD KH KS", "meld 3C 4C 5C", "meld 2C 3C 4C 5C"}
    assert refusal(game, "meld 2C 3C 4C") == "duty"
    game = played(game, "meld KH KS KD")
    assert moves(game) == {"meld 3C 4C 5C", "meld 2C 3C 4C 5C"}
    assert (refusal(game, "discard 9D"), refusal(game, "lay_off 7H 0")) == ("duty", "meld_required")
    assert "Meld 10 more" in guide_view(game, 0)["prompt"]
    assert played(game, "meld 3C 4C 5C", "lay_off 7H 0", "discard 9D").turn == 1


@pytest.mark.parametrize(
    ("meld", "value"),
    [("AH 2H 3H", 6), ("QH KH AH", 31), ("AC AH AS", 33), ("JK:AH 2H 3H", 6), ("9C 9H JK:9", 27)],
)
def test_what_a_first_meld_counts(meld, value):
    hand = f"{' '.join(card[:2] for card in meld.split())} 5D"
    assert f"meld {meld}" in moves(given(hand, first_meld=value))
    assert refusal(given(hand, first_meld=value + 1), f"meld {meld}") == "duty"


def test_first_melds_that_would_leave_nothing_to_discard_cannot_be_begun():
    assert refusal(given("KH KS KD 3C 4C 5C"), "meld KH KS KD") == "duty"


def test_with_no_total_to_reach_a_meld_is_still_needed():
    assert refusal(given(HAND, melds=["4H 5H 6H"], first_meld=0), "lay_off 7H 0") == "meld_required"


def test_the_clock_finishes_the_first_melds():
    game = run(played(given(HAND, turn_seconds=1), "meld KH KS KD"), CheckClock(1000))
    assert (melds_of(game), game.turn) == (["KD KH KS", "2C 3C 4C 5C"], 1)


@pytest.mark.parametrize("meld", ["9C 9C 9D", "9C JK:9 JK:9"])
def test_a_meld_has_no_suit_twice_and_is_at_least_half_natural(meld):
    game = opened("9C 9C 9D JK JK 2H")
    assert refusal(game, f"meld {meld}") == "invalid_meld"
    assert "meld 9C 9D JK:9 JK:9" in moves(game)


def test_a_swapped_joker_is_played_next():
    game = played(opened("5H 2C 2D 9S", melds=["4H JK:5H 6H"]), "swap_joker 5H 0")
    assert moves(game) == {"lay_off JK:3H 0", "lay_off JK:7H 0", "meld 2C 2D JK:2"}
    assert refusal(game, "discard 9S") == "duty"


def test_a_joker_that_could_not_be_played_cannot_be_swapped():
    assert refusal(opened("5H", melds=["4H JK:5H 6H"]), "swap_joker 5H 0") == "duty"
    assert refusal(opened("9S 2C", melds=["9C 9D 9H JK:9"]), "swap_joker 9S 0") == "duty"


def test_the_last_card_is_discarded():
    assert refusal(opened("7H", melds=["4H 5H 6H"]), "lay_off 7H 0") == "discard_required"


def test_the_others_add_their_hands_and_double_them_after_a_whole_hand():
    others, out = ["AC JK 2D", "KD"], ("meld TC JC QC KC", "discard 2H")
    assert scored(opened("TC JC QC KC 2H", others=others), *out).scores == (0, 33, 10)
    assert scored(given("TC JC QC KC 2H", others=others), *out).scores == (0, 66, 20)
    game = scored(given("TC JC QC KC 2H", others=others, rummy_bonus=False), *out)
    assert (game.scores, result_of(game)) == ((0, 33, 10), ("went_out", 0, 0))


def test_the_lowest_total_wins_once_somebody_has_reached_the_target():
    game = scored(opened("2H", others=["KC QD", "AC"], scores=[90, 180, 50]), "discard 2H")
    assert (game.scores, game.winners, places(game)) == ((90, 200, 61), (2,), [2, 3, 1])


@pytest.mark.parametrize("ace", ["either", "low", "around"])
def test_a_first_meld_is_legal_exactly_if_some_way_reaches_the_total(ace):
    rng, refused = random.Random(ace), 0
    for trial in range(24):
        ranks = rng.sample(["A23", "456", "789", "TJ", "QK"], rng.randint(2, 4))
        pack = [card for card in names(fresh_pack(2)) if card[0] in "".join(ranks)]
        jokers, size = rng.randint(0, 3), rng.randint(7, 14)
        if trial % 3 == 0:  # Runs that overlap, and have to share their cards.
            pack, size = [f"{rank}H" for rank in "89TJQKA2"], min(size, 7 + jokers)
        hand = rng.sample(pack, size - jokers) + ["JK"] * jokers
        reach = {
            f"meld {' '.join(meld)}": oracle.opening_value(meld)
            + oracle.most_to_open(tuple(sorted(oracle.less(hand, meld))), ace)
            for meld in oracle.romme_melds(sorted(hand), ace)
        }
        total = min(rng.choice([*reach.values()] or [40]), 100)
        legal = moves(given(" ".join(hand), first_meld=total, ace=ace), "meld")
        assert legal == {move for move, most in reach.items() if most >= total}, hand
        refused += len(reach) - len(legal)
    assert refused


def test_the_prompt_names_all_the_first_melds_that_it_takes():
    assert guide_view(given(HAND), 0)["prompt"].startswith(
        "You can meld KD KH KS, and then 2C 3C 4C 5C, for 44"
    )
