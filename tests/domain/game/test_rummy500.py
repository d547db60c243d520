"""500 Rummy: digging into the pile, and a score for every seat."""

import pytest

from rommi.domain import Table
from rommi.domain.game import Refusal, game_view, parse_move
from rommi.domain.game.commands import CheckClock
from rommi.domain.game.guide import guide_view
from tests import positions
from tests.positions import hand_of, melds_of, moves, played, refusal, result_of, run, scored


def given(*hand, **position):
    return positions.given(*hand, variant="rummy500", **position)


def before_the_pile(hand="8S 8D 2C 2H 2S KC", **position):
    return given(hand, pile="4C 8H KD 3D", phase="draw", **position)


@pytest.mark.parametrize(("seats", "hand", "stock"), [(2, 13, 25), (4, 7, 23), (5, 7, 68)])
def test_the_hands_and_the_packs_go_by_the_seats(seats, hand, stock):
    deal = Table("rummy500", seats).view(0)["deal"]
    assert (len(deal["hand"]), deal["stock"]) == (hand, stock)


def test_the_pile_can_be_taken_down_to_a_card_that_can_be_played():
    game = before_the_pile()
    assert moves(game) == {"draw stock", "draw discard", "draw discard 3"}
    assert refusal(game, "draw discard 2") == "duty"
    assert refusal(game, "draw discard 5") == "pile_too_small"
    assert moves(before_the_pile(melds=["5C 6C 7C"])) == moves(game) | {"draw discard 4"}


def test_the_deepest_card_is_played_next_and_the_others_are_free():
    game = played(before_the_pile(), "draw discard 3")
    assert moves(game) == {"meld 8D 8H 8S"}
    assert refusal(game, "discard KC") == refusal(game, "meld 2C 2H 2S") == "duty"
    assert guide_view(game, 0)["prompt"].startswith("Meld or lay off the 8H")
    assert hand_of(played(game, "meld 8S 8D 8H", "meld 2C 2H 2S", "discard 3D")) == "KC KD"


def test_the_top_card_alone_is_no_duty_and_has_to_be_kept():
    game = played(before_the_pile(), "draw discard 1")
    assert refusal(game, "discard 3D") == "just_taken"
    assert "discard KC" in moves(game)


def test_a_draw_that_would_leave_nothing_to_discard_is_refused():
    position = {"pile": "8H 8D", "phase": "draw"}
    assert "draw discard 2" in moves(given("8S", **position))
    assert refusal(given("8S", final_discard=True, **position), "draw discard 2") == "duty"


def test_the_clock_meets_a_duty():
    game = played(before_the_pile(turn_seconds=1), "draw discard 3")
    game = run(game, CheckClock(1000))
    assert (melds_of(game), game.turn) == (["8D 8H 8S"], 1)


def test_only_this_game_and_only_its_pile_give_several_cards():
    assert refusal(positions.given(pile="8H 8D", phase="draw"), "draw discard 2") == "wrong_phase"
    for move in ("draw stock 2", "draw discard 0"):
        with pytest.raises(Refusal, match="count"):
            parse_move(move)


def test_a_joker_stays_on_the_table():
    assert refusal(given("5H 2C", melds=["4H JK:5H 6H"]), "swap_joker 5H 0") == "wrong_phase"


@pytest.mark.parametrize(
    ("flat", "points", "against"), [(False, [6, 35, 26, 15], -32), (True, [15, 35, 25, 15], -35)]
)
def test_a_seat_scores_what_it_laid_less_what_it_holds(flat, points, against):
    hand = "AH 2H 3H QS KS AS 5C 6C JK AD"
    game = given(hand, others=["AC JK 2D"], melds=["JD QD KD"], flat_values=flat)
    game = played(game, "meld AH 2H 3H", "meld QS KS AS", "meld 5C 6C JK:7C", "lay_off AD 0")
    own, other = game_view(game, None)["deal"]["score"]["seats"]
    assert [line["points"] for line in own["lines"]] == points
    assert other["lines"] == [{"label": "left in hand", "points": against}]
    assert scored(game).scores == (sum(points), against)


@pytest.mark.parametrize(
    ("position", "move", "reason", "left"),
    [
        ({"stock": "", "phase": "draw"}, "draw stock", "stock_empty", -11),
        ({"max_turns": 1}, "discard 9D", "blocked", -2),
    ],
)
def test_a_deal_with_no_winner_is_scored_too(position, move, reason, left):
    game = scored(given("2C 9D", **position), move)
    assert (result_of(game), game.scores) == ((reason, None, 0), (left, -20))


def test_the_highest_total_wins_whoever_went_out():
    game = scored(given("2C 3C 4C", scores=[495, 530]), "meld 2C 3C 4C")
    assert (game.scores, game.winners) == ((504, 510), (1,))


def test_a_huge_hand_lists_few_runs_and_may_lay_any():
    suits = " ".join(rank + suit for suit in "CDH" for rank in "A23456789TJQK")
    game, run_ = given(f"{suits} JK JK JK JK", jokers=4), "meld 2C JK:3C 4C 5C"
    assert len(moves(game)) < 1000
    assert run_ not in moves(game)
    assert melds_of(played(game, run_)) == ["2C JK:3C 4C 5C"]
