"""The words for a given way to play, whether or not the expert would choose it."""

from rommi.domain.game import parse_move
from rommi.domain.review.chances import Chances
from rommi.domain.review.judge import Judge
from rommi.domain.review.position import Position
from rommi.domain.review.reasons import why_draw, why_line
from tests.domain.review.positions import dealt

RUN = "4D 5D 6D 9C 9S 2H JH KS 2C QC"


def judge_of(table):
    return Judge(Position(table.state, table.events(table.turn)), Chances(table.state))


def why(table, *turns):
    """Why the first turn is the best, or better than the second."""
    judge, lines = judge_of(table), []
    for turn in turns:
        moves, ahead = [*map(parse_move, turn.split(", "))], table.copy()
        for move in moves[:-1]:
            ahead.play(move)
        lines.append(judge.line(moves, ahead.state))
    return why_line(judge, *lines)


def after_a_meld_with_a_joker(*moves, **rules):
    hand = "9C 9S JK 9H 4D 5D 2H JH KS 2C"
    return dealt(hand, "QC", "draw discard", "meld 9C 9S JK", *moves, jokers=1, **rules)


def test_a_hint_says_why_it_does_not_meld():
    table = dealt(RUN, "7S", "draw discard")

    assert why(table, "discard KS").startswith(
        "Hold back the 4D, 5D and 6D, so that nobody can lay off the 3D or 7D. The KS goes with"
    )
    assert why(table, "meld 4D 5D 6D, discard KS").startswith("Put down the 4D, 5D and 6D: ")


def test_a_hint_says_why_it_does_not_lay_off():
    table = dealt(RUN, "7D", "draw discard", "meld 4D 5D 6D")

    assert why(table, "discard KS").startswith(
        "Hold back the 7D, so that nobody can lay off the 8D"
    )


def test_holding_back_for_the_bonus_names_it():
    table = dealt(RUN, "7S", "draw discard", rummy_bonus=True)

    assert why(table, "discard KS", "meld 4D 5D 6D, discard KS") == (
        "Hold back the 4D, 5D and 6D: going out all in one turn scores double."
    )


def test_holding_back_jokers_names_them_all():
    table = dealt("JK JK 6D 9C 4S 2H JH KS 2C QC", "7S", "draw discard", jokers=2)

    assert why(table, "discard KS", "meld JK:4D JK:5D 6D, discard KS") == (
        "Hold back the 6D and jokers: in your hand, a joker can still stand for any card."
    )


def test_one_meld_rather_than_another_has_a_reason():
    table = dealt("2C 2H 2D 2S KS KH KD 5C 7H 9D", "JC", "draw discard", decks=2)

    assert why(table, "meld KS KH KD, discard 9D", "meld 2C 2H 2D 2S, discard 9D").endswith(
        "and not the 2C, 2D, 2H and 2S: that sheds more points."
    )


def test_a_discard_that_fits_the_table_is_said_to_help_the_opponent():
    table = after_a_meld_with_a_joker()

    assert why(table, "discard KS", "discard 9H") == (
        "Keep the 9H: your opponent could swap it for the joker in the set 9C 9S JK:9."
    )


def test_a_card_for_the_table_may_have_to_wait_for_a_first_meld():
    tables = (
        after_a_meld_with_a_joker("discard 9H", meld_before_lay_off=on) for on in (False, True)
    )
    now, later = (why_draw(judge_of(table), parse_move("draw discard")) for table in tables)

    assert now == "You can swap the 9H for the joker in the set 9C 9S JK:9."
    assert later == f"{now[:-1]} once you have melded."


def test_playing_on_names_the_cards_that_give_gin():
    table = dealt("AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "2H", "draw discard", variant="gin")

    assert why(table, "discard KD", "knock KD") == (
        "Play on with 2 in deadwood: a knock can be undercut, "
        "and the 4C, 3D, 7D or 9D would give you gin."
    )


def test_a_card_that_cuts_the_deadwood_is_also_said_to_go_with_others():
    table = dealt("AC 2C 3C 4D 5D 6D 8C JH KS QD", "8S", variant="gin")

    assert why_draw(judge_of(table), parse_move("draw discard")) == (
        "The 8S goes with your 8C, on the way to a meld, and cuts your deadwood from 38 to 36."
    )
