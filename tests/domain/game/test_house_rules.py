import re
from pathlib import Path

import pytest

from rommi.domain.game import VARIANTS, Refusal, variant_named
from rommi.domain.game.cards import parse_cards
from rommi.domain.game.shuffle import shuffled
from tests.positions import given, hand_of, melds_of, moves, played, refusal, result_of, scored

SHARED = {"target_score": 100, "deals": None, "max_turns": 200, "turn_seconds": None}


def test_the_defaults_of_basic_rummy():
    assert variant_named("rummy").rules == SHARED | {
        "decks": 1,
        "jokers": 0,
        "ace": "either",
        "multiple_melds": False,
        "meld_before_lay_off": False,
        "distinct_suits": False,
        "final_discard": False,
        "rummy_bonus": False,
        "empty_stock": "turn_over",
    }


def test_the_defaults_of_gin():
    assert variant_named("gin").rules == SHARED | {
        "knock_limit": 10,
        "gin_bonus": 25,
        "undercut_bonus": 25,
        "game_bonus": 0,
        "box_bonus": 0,
        "oklahoma": False,
        "spades_double": False,
    }


def field_refused(variant, rules):
    with pytest.raises(Refusal) as caught:
        variant_named(variant, rules)
    assert caught.value.code == "invalid_request"
    return caught.value.facts["field"]


@pytest.mark.parametrize(
    ("rule", "least", "most"),
    [
        ("decks", 1, 2),
        ("jokers", 0, 4),
        ("target_score", 1, 10_000),
        ("deals", 1, 500),
        ("max_turns", 1, 1000),
        ("turn_seconds", 1, 604_800),
    ],
)
def test_a_number_has_its_range(rule, least, most):
    for value in (least, most):
        assert variant_named("rummy", {rule: value}).rules[rule] == value
    for value in (least - 1, most + 1, True, "1", 1.0):
        assert field_refused("rummy", {rule: value}) == f"rules.{rule}"


@pytest.mark.parametrize(
    ("variant", "rules", "field"),
    [
        ("canasta", {}, "variant"),
        ("rummy", {"deals": 3, "target_score": 50}, "rules.deals"),
        ("rummy", {"oklahoma": True}, "rules.oklahoma"),
        ("gin", {"jokers": 2}, "rules.jokers"),
        ("rummy", {"ace": "high"}, "rules.ace"),
        ("rummy", {"final_discard": 1}, "rules.final_discard"),
        ("rummy", {"max_turns": None}, "rules.max_turns"),
        ("rummy", ["jokers"], "rules"),
    ],
)
def test_a_wrong_rule_is_refused_by_name(variant, rules, field):
    assert field_refused(variant, rules) == field


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("rules", [{}, {"deals": 3}, {"target_score": None}])
def test_the_rules_as_shown_can_be_given_again(name, rules):
    variant = variant_named(name, rules)
    assert variant.target_score == (None if "deals" in rules else VARIANTS[name].target_score)
    assert variant_named(name, variant.rules) == variant


@pytest.mark.parametrize(
    ("ace", "runs"),
    [
        ("low", {"AH 2H 3H"}),
        ("either", {"AH 2H 3H", "QH KH AH"}),
        (
            "around",
            {"AH 2H 3H", "QH KH AH", "KH AH 2H", "QH KH AH 2H", "KH AH 2H 3H", "QH KH AH 2H 3H"},
        ),
    ],
)
def test_where_the_ace_goes(ace, runs):
    assert moves(given("QH KH AH 2H 3H", ace=ace), "meld") == {f"meld {run}" for run in runs}


def test_lay_offs_follow_the_ace_rule():
    assert refusal(given("AH 2C", melds=["JH QH KH"], ace="low"), "lay_off AH 0") == "does_not_fit"
    game = given("KH 2S 2C", melds=["AH 2H 3H", "QS KS AS"], ace="around")
    assert melds_of(played(game, "lay_off KH 0", "lay_off 2S 1")) == ["KH AH 2H 3H", "QS KS AS 2S"]


def test_a_run_round_the_corner_stops_at_13_cards_listed_from_the_ace():
    game = given("6H 6H 7H", melds=["7H 8H 9H TH JH QH KH AH 2H 3H 4H 5H"], ace="around")
    game = played(game, "lay_off 6H 0")
    assert melds_of(game) == ["AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"]
    assert moves(game, "lay_off") == set()


def test_multiple_melds():
    game = given("4H 5H 6H 9C 9D 9H 2C", multiple_melds=True)
    assert hand_of(played(game, "meld 4H 5H 6H", "meld 9C 9D 9H")) == "2C"


def test_meld_before_lay_off_holds_until_the_player_has_melded_in_this_deal():
    game = given("7H 5H 9C 9D 9H 2C", melds=["4H JK:5H 6H"], meld_before_lay_off=True)
    assert refusal(game, "lay_off 7H 0") == refusal(game, "swap_joker 5H 0") == "meld_required"
    game = played(game, "meld 9C 9D 9H")
    assert {"lay_off 7H 0", "swap_joker 5H 0"} <= moves(game)
    game = played(game, "discard 2C", "draw stock", "discard KC", "draw stock")
    assert {"lay_off 7H 0", "swap_joker 5H 0"} <= moves(game)


def test_distinct_suits_binds_melds_lay_offs_and_swaps():
    game = given("9C 9C 9D 5C 5S", melds=["5C 5D JK:5"], distinct_suits=True)
    assert refusal(game, "meld 9C 9C 9D") == "invalid_meld"
    assert refusal(game, "lay_off 5C 0") == refusal(game, "swap_joker 5C 0") == "does_not_fit"
    assert moves(game) - moves(game, "discard") == {"lay_off 5S 0", "swap_joker 5S 0"}


@pytest.mark.parametrize(("hand", "move"), [("9C 9D 9H", "meld 9C 9D 9H"), ("7H", "lay_off 7H 0")])
def test_final_discard_keeps_the_last_card(hand, move):
    game = given(hand, melds=["4H 5H 6H"], final_discard=True)
    assert refusal(game, move) == "discard_required"
    assert moves(game) == moves(game, "discard")


def test_final_discard_allows_a_swap_with_the_last_card():
    game = given("5H", melds=["4H JK:5H 6H"], final_discard=True)
    assert moves(played(game, "swap_joker 5H 0")) == {"discard JK"}


def test_final_discard_and_the_ban_leave_a_move():
    game = given("4H 5H 6H", pile="7H", phase="draw", final_discard=True)
    assert moves(played(game, "draw discard", "meld 4H 5H 6H")) == {"discard 7H"}


@pytest.mark.parametrize(("bonus", "points"), [(True, 40), (False, 20)])
def test_rummy_bonus_doubles_going_out_in_one_turn(bonus, points):
    game = given("9C 9D 9H 7H", melds=["4H 5H 6H"], phase="draw", rummy_bonus=bonus)
    game = scored(game, "draw stock", "meld 9C 9D 9H", "lay_off 7H 0", "discard 3S")
    assert result_of(game) == ("went_out", 0, points)


@pytest.mark.parametrize(
    ("hand", "earlier", "last"),
    [
        ("9C 9D 9H 7H", "meld 9C 9D 9H", "lay_off 7H 0"),
        ("9C 9D 9H 7H", "lay_off 7H 0", "meld 9C 9D 9H"),
        ("5H", "swap_joker 5H 0", "lay_off JK:7H 0"),
    ],
)
def test_any_card_put_on_the_table_in_an_earlier_turn_forfeits_the_bonus(hand, earlier, last):
    game = given(f"{hand} 2C", melds=["4H JK:5H 6H"], rummy_bonus=True)
    game = played(game, earlier, "discard 2C", "draw stock", "discard 3S", "draw stock")
    assert result_of(scored(game, last, "discard 5D")) == ("went_out", 0, 20)


def test_each_reshuffle_takes_the_whole_pile_under_its_own_label():
    game = given(stock="", pile="AS 2S 3S 4S 5S", phase="draw", empty_stock="reshuffle", deal=7)
    for number in (1, 2):
        label, pile = f"deal:7:reshuffle:{number}", game.deal.discard
        assert sorted(pile) == list(parse_cards("AS 2S 3S 4S 5S"))
        for card in shuffled(pile, label, game.created.seed, []):
            game = played(game, "draw stock", f"discard {card}")


def test_with_block_only_a_draw_from_the_empty_stock_blocks_the_deal():
    game = given(stock="", phase="draw", empty_stock="block")
    assert played(game, "draw discard").turn == 0
    assert result_of(scored(game, "draw stock")) == ("blocked", None, 0)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_manual_has_a_row_for_every_rule(name):
    page = (Path(__file__).parents[3] / "docs" / "rules.md").read_text()
    own = page[page.index(f"\n## {VARIANTS[name].title}") :].split("\n## ")[1]
    for rule, option in VARIANTS[name].options().items():
        row = next(line for line in (own + page).splitlines() if line.startswith(f"| `{rule}` |"))
        if option.type == "integer":
            assert re.search(rf"\| {option.minimum} (to|or) {option.maximum:,} \|", row)
            assert f"` | {'none' if option.default is None else option.default} " in row
