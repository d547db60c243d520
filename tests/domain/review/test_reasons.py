"""The reason for one given move over another, whether or not the expert would choose it."""

import pytest

from rommi.domain.game import parse_move
from rommi.domain.review.position import Position
from rommi.domain.review.reasons import prompted_instead, why_draw, why_play
from tests.domain.review.positions import dealt

RUN = "4D 5D 6D 9C 9S 2H JH KS 2C QC"
NEARLY_GIN = "AC 2C 3C 4D 5D 6D 9H 9S 9C KD"
TAKE, STOCK = "draw discard", "draw stock"


def moves(turn):
    return [*map(parse_move, turn.split(", "))]


def position(table):
    return Position(table.state, table.events(table.turn))


def why(table, *turns):
    """Why the first turn is the best, or better than the second."""
    if table.state.deal.phase == "play":
        return why_play(position(table), *map(moves, turns))
    return why_draw(position(table), *map(parse_move, turns))


def gin(hand, upcard, *played, **rules):
    return dealt(hand, upcard, *played, variant="gin", **rules)


def after_a_meld_with_a_joker(*played, **rules):
    hand = "9C 9S JK 9H 4D 5D 2H JH KS 2C"
    return dealt(hand, "QC", TAKE, "meld 9C 9S JK", *played, jokers=1, **rules)


def down_to(last, upcard):
    """Seat 0 has melded nine cards and holds `last`. It is to draw, with the `upcard` on top."""
    melds = "meld 2C 2D 2H", "meld 4D 5D 6D", "meld 9C 9H 9S"
    turns = STOCK, *melds, "discard KD", STOCK, f"discard {upcard}"
    hand = f"2C 2D 2H 4D 5D 6D 9C 9H 9S {last}"
    return dealt(hand, "QC", *turns, stock=f"KD {upcard} 3S", multiple_melds=True)


def test_a_card_that_gives_gin_is_said_to():
    table = gin("3C 3D 5D 6D 7D 8D 9H 9S 9C KD", "3S")
    assert why(table, TAKE, "pass") == (
        "Gin! With the 3S you have all your cards in melds, and win the deal."
    )

    table.play(TAKE)
    assert why(table, "knock KD") == "Gin! All your cards are in melds, and you win the deal."


def test_a_card_that_fits_the_table_is_kept_for_the_run_that_it_is_in():
    table = dealt("9D 9H 9S 8C 9C TC 2H JH KS 4D", "QC", TAKE, "meld 9D 9H 9S")

    assert why(table, "discard KS", "lay_off 9C 0, discard KS") == (
        "Keep the 9C: it is part of the run 8C 9C TC."
    )


def test_a_set_that_would_break_up_other_melds_is_no_gain():
    table = dealt("QS KS AS KH 2D 2H 5C 8D 9D JC", "KD")

    assert why(table, STOCK, TAKE) == (
        "The KD makes the set KD KH KS, but by breaking up the run QS KS AS. "
        "From the stock, the 2C, 7D, TD or 2S would meld more of your cards."
    )


def test_a_set_that_is_a_gain_is_no_reason_for_the_stock():
    table = dealt("AC 2C 3C 4D 5D 6D KH KS 2H 9S", "KD")

    assert why(table, TAKE, STOCK) == "The KD makes the set KD KH KS."
    assert why(table, STOCK, TAKE) == "It is a close call whether to take the KD."


def test_of_two_lone_cards_neither_is_said_to_be_alone():
    table = down_to("AH", "JC")
    table.play(STOCK)

    assert why(table, "discard AH", "discard 3S") == (
        "The AH is a safer discard than the 3S: "
        "the 3S makes a meld with 6 pairs that others may hold, the AH with 4."
    )
    assert why(table, "discard 3S", "discard AH") == (
        "Discarding the 3S leaves 1 point outside melds, and the AH leaves 3."
    )


def test_a_card_is_in_the_meld_that_the_page_shows():
    table = gin("2C 3C 4C 4D 4H KS QD 9H 7D JC", "AH", TAKE)

    assert table.view(0)["deal"]["best_melds"] == [["4C", "4D", "4H"]]
    assert why(table, "discard KS", "discard 4C") == "Keep the 4C: it is part of the set 4C 4D 4H."


def test_a_sure_win_is_named_for_either_draw():
    table = down_to("2S", "AS")

    assert why(table, STOCK) == "You win the deal this turn, whatever the stock gives you."
    assert why(table, TAKE) == "You win the deal this turn with either draw."


def test_moves_that_nothing_separates_are_close():
    table = gin("AC 2C 3C 4D 5D 6D 9H 9C KD KS", "9S", TAKE, knock_limit=5)

    assert why(table, "discard KD", "discard KS") == (
        "It is a close call between the KD and the KS as a discard."
    )


def test_a_hint_that_passes_up_the_prompted_knock_says_why():
    table = gin(NEARLY_GIN, "2H", TAKE)

    assert table.state.variant.prompt(table.state.deal).startswith("Knock with the KD")
    assert str(prompted_instead(position(table), moves("discard KD"))) == "knock KD"
    assert prompted_instead(position(table), moves("knock KD")) is None
    assert why(table, "discard KD").startswith(
        "If you knock with 2 in deadwood, your opponent may still beat that. "
        "Play on: the 4C, 3D, 7D or 9D would put all your cards in melds, for a sure win."
    )


def test_a_hint_that_passes_up_the_prompted_meld_says_why():
    table, melded = dealt(RUN, "7S", TAKE), "meld 4D 5D 6D, discard KS"

    assert str(prompted_instead(position(table), moves("discard KS"))) == "meld 4D 5D 6D"
    assert prompted_instead(position(table), moves(melded)) is None
    assert why(table, "discard KS").startswith(
        "Hold back the 4D, 5D and 6D, so that nobody can lay off the 3D or 7D. "
    )


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({}, "you would have to draw the 4C, 3D, 7D or 9D."),
        ({"deals": 1}, "this deal decides the game, so a small win is enough."),
        ({"max_turns": 1}, "a plain discard ends the deal with no winner."),
    ],
)
def test_the_reason_for_a_knock_depends_on_the_table(rules, says):
    reason = why(gin(NEARLY_GIN, "2H", TAKE, **rules), "knock KD", "discard KD")

    assert reason.startswith("Knock with 2 in deadwood") and reason.endswith(says)


def test_a_knock_counts_the_melds_that_it_shows():
    table = gin(NEARLY_GIN, "2H", TAKE)

    assert why(table, "knock KD", "knock KD 4D,5D,6D 9H,9S,9C") == (
        "Knock with 2 in deadwood, instead of 8."
    )


def test_holding_back_for_the_bonus_names_it():
    table = dealt(RUN, "7S", TAKE, rummy_bonus=True)

    assert why(table, "discard KS", "meld 4D 5D 6D, discard KS") == (
        "Hold back the 4D, 5D and 6D: going out all in one turn scores double."
    )


def test_one_meld_rather_than_another_sheds_more_points():
    table = dealt("2C 2H 2D 2S KS KH KD 5C 7H 9D", "JC", TAKE, decks=2)

    assert why(table, "meld KS KH KD, discard 9D", "meld 2C 2H 2D 2S, discard 9D") == (
        "Put down the KD, KH and KS: if somebody else goes out, you hold 30 points, and not 52."
    )


def test_a_discard_that_fits_the_table_is_said_to_help_the_opponent():
    assert why(after_a_meld_with_a_joker(), "discard KS", "discard 9H") == (
        "Keep the 9H: your opponent could swap it for the joker in the set 9C 9S JK:9."
    )


def test_a_card_for_the_table_may_have_to_wait_for_a_first_meld():
    now, later = (
        why(after_a_meld_with_a_joker("discard 9H", meld_before_lay_off=on), TAKE)
        for on in (False, True)
    )

    assert now == "You can swap the 9H for the joker in the set 9C 9S JK:9."
    assert later == f"{now[:-1]} once you have melded."


def test_a_card_that_fits_the_table_after_one_of_the_hand_is_said_to():
    turns = TAKE, "meld 4D 5D 6D", "discard KS", STOCK, "discard 8D"
    table = dealt("4D 5D 6D 7D 9S 2H JH KS 2C QC", "TH", *turns, stock="8D")
    assert why(table, TAKE, STOCK) == "Lay off your 7D on the run 4D 5D 6D, and the 8D fits."


def test_a_card_is_not_said_to_wait_in_vain_for_want_of_the_partner_that_is_kept():
    table = gin("AC 2C 3C 4D 5D 6D 9H 9S 7H KD", "QD", TAKE)
    reason = why(table, "discard 7H", "discard 9H")
    assert reason == "Keep the 9H: the 9C or 9D would put it in a meld."
