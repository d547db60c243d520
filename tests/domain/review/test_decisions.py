"""Positions in which any good player would give the same verdict, whatever the expert's weights."""

from itertools import permutations

import pytest

from rommi.domain.game import parse_move
from rommi.domain.review import hint, review
from rommi.domain.review.chances import Chances, fit_for
from rommi.domain.review.judge import Judge
from rommi.domain.review.position import Position, with_whole_melds
from tests.domain.audit.games import log_of
from tests.domain.review.positions import OTHER, dealt
from tests.positions import given

NEARLY_GIN = "AC 2C 3C 4D 5D 6D 9H 9S 9C KD"
LAST_TURN = {"variant": "gin", "deals": 1, "max_turns": 1}


def verdicts(table):
    return review(table.log)["decisions"]


def text(decision, line):
    return [str(parse_move(move)) for move in (decision[line], *decision[f"{line}_after"])]


def test_passing_up_gin_is_an_error_at_the_draw_and_at_the_discard():
    [draw] = verdicts(dealt(NEARLY_GIN, "4C", "pass", variant="gin"))
    _, play = verdicts(dealt(NEARLY_GIN, "4C", "draw discard", "discard KD", variant="gin"))

    assert text(draw, "best") == ["draw discard"]
    assert text(play, "best") == ["knock KD"]
    assert {draw["grade"], play["grade"]} <= {"mistake", "blunder"}


def test_a_knock_that_shows_too_few_melds_is_judged_as_shown():
    moves = "draw discard", "knock KD 4D,5D,6D 9H,9S,9C"
    _, knock = verdicts(dealt(NEARLY_GIN, "4C", *moves, variant="gin"))

    assert (len(knock["played"]["melds"]), text(knock, "best")) == (2, ["knock KD"])
    assert knock["loss"] > 0


def test_on_the_last_turn_a_sure_knock_beats_a_deal_with_no_score():
    table = dealt(NEARLY_GIN, "AS", "draw discard", variant="gin", max_turns=1)
    assert hint(table.state, table.log)["move"] == {"type": "knock", "card": "KD"}

    table.play("discard KD")
    assert text(verdicts(table)[-1], "best") == ["knock KD"]


def test_breaking_a_meld_is_an_error():
    table = dealt(
        "AC 2C 3C 9H 9S 9C KD QS 7H 4S", "JC", "draw discard", "discard 9S", variant="gin"
    )
    play = verdicts(table)[-1]

    assert play["grade"] != "good"


def test_a_turn_goes_wrong_where_the_best_went_out_of_reach():
    moves = "draw discard", "meld AC 2C 3C 4C", "meld 4D 5D 6D", "discard KD"
    _, play = verdicts(dealt(NEARLY_GIN, "4C", *moves, multiple_melds=True))

    assert (play["seq"], text(play, "played")) == (9, ["discard KD"])
    assert text(play, "best") == ["meld 9C 9H 9S", "discard KD"]


def test_a_long_run_is_one_meld_in_a_hint_and_in_a_better_move():
    table = dealt("2C 3C 4C 5C 6C 7C 8C 9C TC KD", "JC", "draw discard", decks=2)
    advice = hint(table.state, table.log)
    table.play("discard KD")
    turn = ["meld 2C 3C 4C 5C 6C 7C 8C 9C TC JC", "discard KD"]

    assert [str(parse_move(move)) for move in (advice["move"], *advice["after"])] == turn
    assert text(verdicts(table)[-1], "best") == turn


@pytest.mark.parametrize(
    ("moves", "joined"),
    [
        (
            "meld 4H 5H 6H, lay_off 9S 0, meld 9C 9D 9H, lay_off JK:3H 1, lay_off JK:9 2",
            "meld JK:3H 4H 5H 6H, lay_off 9S 0, meld 9C 9D 9H JK:9",
        ),
        (
            "meld 4H 5H 6H, lay_off 7H 1, swap_joker 9S 0, lay_off JK:8H 1",
            "meld 4H 5H 6H 7H, swap_joker 9S 0, lay_off JK:8H 1",
        ),
    ],
)
def test_a_lay_off_joins_its_meld_only_if_its_card_was_already_held(moves, joined):
    whole = with_whole_melds(map(parse_move, moves.split(", ")), first_new_meld=1)

    assert ", ".join(map(str, whole)) == joined


@pytest.mark.parametrize("discard", ["KD", "9S"])
def test_another_order_of_the_same_moves_costs_the_same(discard):
    turns = [*permutations(["meld AC 2C 3C 4C", "meld 4D 5D 6D"])]
    turns.append(("meld 2C 3C 4C", "meld 4D 5D 6D", "lay_off AC 0"))
    hand = "AC 2C 3C 4D 5D 6D 9H 9S 2S KD"
    tables = [
        dealt(hand, "4C", "draw discard", *turn, f"discard {discard}", multiple_melds=True)
        for turn in turns
    ]

    assert len({tuple(each["loss"] for each in verdicts(table)) for table in tables}) == 1
    assert len(verdicts(tables[0])) == 2


def test_a_draw_is_judged_before_its_card_is_seen():
    lucky, unlucky = (dealt(NEARLY_GIN, "2S", "draw stock", stock=top) for top in ("4C", "QS"))

    assert verdicts(lucky) == verdicts(unlucky) != []


def test_a_forced_draw_is_no_decision():
    table = dealt(NEARLY_GIN, "QS", "pass", "pass", "draw stock", variant="gin")

    assert [text(each, "played") for each in verdicts(table)] == [["pass"], ["pass"]]


def test_the_moves_of_the_clock_and_of_a_stand_in_are_nobodys():
    log = log_of("clocks")
    resigned = next(entry for entry in log if entry.event.type == "player_resigned")
    later = [entry for entry in log[resigned.seq :] if entry.event.type == "card_drawn"]
    decisions = review(log)["decisions"]

    assert resigned.event.seat in {entry.event.seat for entry in later}
    assert min(each["seq"] for each in decisions) > resigned.seq
    assert resigned.event.seat not in {each["seat"] for each in decisions}


def test_a_long_game_still_has_blunders():
    table = dealt(
        NEARLY_GIN, "4C", "draw discard", "discard 9S", variant="gin", target_score=10_000
    )
    play = verdicts(table)[-1]

    assert (play["loss"] < 0.06, play["grade"]) == (True, "blunder")


@pytest.mark.parametrize(("card", "scale"), [("2S", "close_scale"), ("9S", "scale")])
def test_a_loose_discard_and_one_that_breaks_a_meld_each_have_their_scale(card, scale):
    table = dealt("AC 2C 3C 9H 9S 9C KD QS AS 2S", "JC", "draw discard", variant="gin")
    fit = fit_for("gin")._replace(scale=0, close_scale=0)._replace(**{scale: 1})
    judge = Judge(Position(table.state, table.events(0)), Chances(table.state, fit))
    played = judge.line([parse_move(f"discard {card}")], table.state)

    assert judge.loss_of_line(judge.best_line(), played) > 0


def test_a_first_turn_knock_that_all_but_wins_a_game_of_one_deal_is_the_best():
    hand, other = "JC QC KC JD QD KD TS JS 5D 7D", "AD 3H 5S 7C 8H TD 2C QH 9C 6S"
    table = dealt(hand, "QS", "draw discard", variant="gin", other=other, deals=1)
    assert hint(table.state, table.log)["move"] == {"type": "knock", "card": "7D"}

    table.play("knock 7D")
    assert [each["loss"] for each in verdicts(table)] == [0, 0]


def test_a_draw_from_the_stock_is_no_fault_if_any_card_goes_out():
    moves = (
        "draw stock, meld 2C 2D 2H, discard KS, draw stock, discard QS, "
        "draw stock, meld 4D 5D 6D 7D 8D 9D, discard KH, draw stock, discard AS, "
        "draw stock, lay_off 2S 0, discard JC"
    )
    hand, stock = "2S 2C 2D 2H 4D 5D 6D 7D 8D 9D", "KS QS KH AS JC"
    table = dealt(hand, "9C", *moves.split(", "), stock=stock, deals=1)

    assert table.winners == (0,)
    assert [each["loss"] for each in verdicts(table)[-2:]] == [0, 0]


@pytest.mark.parametrize(("scores", "best"), [([1, 0], "discard"), ([0, 1], "knock")])
def test_at_the_turn_limit_only_the_seat_that_trails_risks_a_knock(scores, best):
    hand = "AC 2C 3C 4D 5D 6D 9H 9S 9C 8D KD"
    game = given(hand, others=[OTHER], stock="AD " * 28, scores=scores, **LAST_TURN)
    judge = Judge(Position(game, []), Chances(game))
    knock, wait = (judge.line([parse_move(f"{how} KD")], game) for how in ("knock", "discard"))

    assert judge.best_line().moves[0].type == best
    assert wait.chance == scores[0]
    assert judge.loss_of_line(knock, wait) == pytest.approx(knock.chance * scores[1], abs=1e-5)
