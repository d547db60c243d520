"""What a learner is told."""

import re

import pytest

from rommi.domain.game import VARIANTS, legal_moves, parse_move
from rommi.domain.game.cards import parse_cards
from rommi.domain.game.guide import guide_view
from rommi.domain.game.melds import MeldRules
from tests.domain.game.random_games import positions
from tests.domain.game.test_clock import having_missed_two
from tests.positions import given, played


def notes(game):
    return {str(parse_move(each.pop("move"))): each for each in guide_view(game, 0)["moves"]}


@pytest.mark.parametrize(
    ("game", "prompt"),
    [
        (given(phase="draw"), "Draw from the stock, or take the 8S from the discard pile."),
        (given("3H 4H 5H 9C"), "You can meld 3H 4H 5H. Then discard a card."),
        (
            given("9C 9D 9S 7H 5H", melds=["4H JK:5H 6H"]),
            "You can meld 9C 9D 9S, or lay off the 7H, or swap the 5H for a joker.",
        ),
        (played(given("3H 4H 5H 9C 9D 9S"), "meld 3H 4H 5H"), "You have laid this turn's meld."),
        (given("2C 4H 5H 6H 7H JK JK", jokers=2), "You can meld 4H 5H 6H 7H. Then"),
        (given("KC KD KS"), "You can meld KC KD KS, and go out."),
        (given("7H", melds=["4H 5H 6H"]), "You can lay off the 7H, and go out."),
        (given("KC KD KS", final_discard=True), "At this table your last card has to be discarded"),
        (
            given("7H KD", melds=["4H 5H 6H"], meld_before_lay_off=True),
            "At this table you need a meld of your own",
        ),
        (given(), "You have nothing to meld or lay off."),
        (played(given(), "discard 2C"), "Wait for your turn."),
        (given(variant="gin", phase="upcard"), "Take the upcard, the 8S, or pass."),
        (played(given(variant="gin", phase="upcard"), "pass", "pass"), "You both passed"),
        (
            given("KC QD 9S", variant="gin"),
            "Discard a card. At best you keep 19 in deadwood",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_prompt_says_what_can_be_done(game, prompt):
    assert guide_view(game, 0)["prompt"].startswith(prompt)


@pytest.mark.parametrize(
    ("cards", "rules", "reason"),
    [
        ("2S 3S", {}, "at least 3 cards"),
        ("JK JK JK", {}, "not a joker"),
        ("JK 2S 9S", {}, "a sequence in one suit."),
        ("JK:5H 2S 3S", {}, "misnamed"),
        ("9S 9S 9C", {"distinct_suits": True}, "the same suit twice"),
        ("KS AS 2S", {}, "both high and low"),
        ("QS KS AS", {"ace": "low"}, "always low"),
    ],
)
def test_cards_that_make_no_meld_are_told_the_rule_that_they_break(cards, rules, reason):
    assert reason in MeldRules(**rules).why_no_meld(parse_cards(cards))


def test_a_knock_is_offered_with_the_deadwood_that_it_leaves():
    game = given("4H 5H 6H 9C 9D 9S JS QS 8D KD", variant="gin", phase="draw", pile="KS")
    game = played(game, "draw discard")
    assert guide_view(game, 0)["prompt"].startswith("Knock with the KD, which leaves 8")
    assert notes(game)["knock KD"] == {"note": "Leaves 8 deadwood", "confirm": None, "deadwood": 8}
    assert notes(game)["discard KD"]["confirm"] is None


def test_gin_is_named_and_not_passed_up_without_a_question():
    found = notes(given("4H 5H 6H 7H 9C 9D 9S JS QS KS KD", variant="gin"))
    assert (found["knock KD"]["note"], found["knock KD"]["confirm"]) == ("Gin", None)
    assert all("gin" in found[move]["confirm"] for move in found if move.startswith("discard"))


def test_a_move_that_would_block_the_deal_is_warned_of():
    rummy = given(stock="", phase="draw", empty_stock="block")
    assert "ends the deal" in guide_view(rummy, 0)["warning"]
    assert notes(rummy)["draw stock"]["confirm"]
    gin = given("2C 9D", variant="gin", stock="3S 4S")
    assert "nobody scores" in guide_view(gin, 0)["warning"]
    assert notes(gin)["discard 9D"]["confirm"]
    assert guide_view(given(), 0)["warning"] is None


def test_the_third_timeout_is_warned_of():
    assert "Once more, and you resign" in guide_view(having_missed_two(), 0)["warning"]


@pytest.mark.parametrize(("variant", "rules"), [("gin", {}), ("rummy", {"jokers": 2})])
def test_a_guide_notes_only_legal_moves_and_gives_no_hidden_card_away(variant, rules):
    for table in positions(variant, 2, {"deals": 1, "max_turns": 30, **rules}, 1):
        if (seat := table.turn) is not None:
            guide = guide_view(table.state, seat)
            assert {parse_move(each["move"]) for each in guide["moves"]} <= {
                *legal_moves(table.state)
            }
            assert guide_view(table.redeal(seat, 1).state, seat) == guide


NO_MELD = re.compile("=|Holding|wild")  # A sum, a pile, or a meld only with its wild cards.


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_pictured_melds_are_melds(variant):
    examples = [example for lesson in variant.how_to_play for example in lesson.examples]
    melds = [parse_cards(cards) for cards, caption in examples if not NO_MELD.search(caption)]
    assert melds
    assert all(MeldRules().readings(meld) for meld in melds)
