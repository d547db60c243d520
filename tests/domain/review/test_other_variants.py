"""Hints and reviews in the variants that the general expert plays."""

import pytest

from rommi.domain import Table
from rommi.domain.bots.objective import Race, chance_of_winning
from rommi.domain.game import parse_move
from rommi.domain.game.moves import Drop
from rommi.domain.review import hint, review
from rommi.domain.review.chances import Chances
from rommi.domain.review.position import Position
from rommi.domain.review.reasons import why_draw, why_play
from tests.domain.bots.test_general import NOTHING, ONE_SHORT, SEVENS, start
from tests.domain.review.positions import dealt
from tests.positions import given

READY = ONE_SHORT.replace("8S", "7S")


def after(table, moves):
    for move in moves.split(", "):
        table.play(move)
    return table


def hint_at(table):
    return hint(table.state, table.log[table.state.deal.first_seq - 1 :])


def test_a_declaration_is_hinted_and_never_faulted():
    table = start("indian", READY, "6H", SEVENS)
    assert hint_at(table)["why"].startswith("Declare! With the 6H you have all your cards in melds")

    verdicts = review(after(table, "draw discard, declare 4D").log)["decisions"]
    assert [each["loss"] for each in verdicts] == [0, 0]


def test_a_drop_that_throws_a_game_away_is_a_blunder():
    table = after(start("indian", ONE_SHORT, "QD", SEVENS, target_score=20), "drop")
    [verdict] = review(table.log)["decisions"]

    assert verdict["grade"] == "blunder" and verdict["loss"] <= 1
    assert verdict["why"] == "Dropping costs 20, which puts you out of the game."


def test_a_hint_to_drop_weighs_its_cost_against_the_hand():
    advice = hint_at(start("indian", NOTHING, "KD", SEVENS, first_drop=1, target_score=30))

    assert advice["move"] == {"type": "drop"}
    hand = "your hand counts 80, with no meld that counts and no wild card"
    assert advice["why"] == f"Dropping costs 1. If you stay in, {hand}."


def test_a_drop_that_decides_the_game_says_so():
    trailing = review(after(start("indian", NOTHING, "KD", SEVENS, deals=1), "drop").log)
    assert trailing["decisions"][0]["why"] == "Dropping costs 20, which loses the game."

    leading = given(NOTHING, variant="indian", phase="draw", pile="KD", scores=[0, 50], deals=1)
    assert why_draw(Position(leading, []), Drop()).endswith("and you still win the game.")


def test_a_dig_is_weighed_by_what_it_scores_and_what_it_leaves_after_the_turn():
    def why(hand, pile, best, played, **position):
        game = given(hand, variant="rummy500", phase="draw", pile=pile, **position)
        return why_draw(Position(game, []), parse_move(best), parse_move(played))

    aces = why("AC AH 2H 3H 9C JS 6D", "AD 8C QD", "draw discard 3", "draw stock")
    assert aces.endswith("the set AC AD AH. You could score 45 this turn, and not 6.")
    no_worse = why("2D 2H", "AD 4C 8H", "draw stock", "draw discard 2", melds=["4D 4H 4S"])
    assert no_worse == "It is a close call whether to take the pile down to the 4C."


def test_a_hint_to_dig_names_what_it_brings():
    table = start("rummy500", "KS KD 2C 4C 7C 9C 3D 8D TD AC 5H JH 4S", "KH", "8S 3S")
    advice = hint_at(after(table, "draw stock, discard 8S, draw stock, discard 3S"))

    assert advice["why"] == "The KH, with the 2 cards above it, makes the set KD KH KS."


def why_in(game, *turns):
    return why_play(Position(game, []), *([*map(parse_move, x.split(", "))] for x in turns))


def test_a_discard_that_completes_a_meld_in_the_pile_is_named():
    game = given("9C TC AH 9H", variant="rummy500", pile="AC 3D JS AS")

    why = why_in(game, "discard 9H", "discard AH")
    assert why == "Keep the AH: your opponent could dig in the pile for the set AC AH AS."


def test_a_meld_that_strands_the_rest_of_another_is_named():
    game = given("QC QH TS JS QS 4C 3D", variant="rummy500")

    why = why_in(game, "discard QH", "meld QC QH QS, discard 4C")
    assert why == "Keep the QS: you have the run TS JS QS."


def test_giving_a_joker_away_outweighs_a_few_points():
    game = given("2D JC 5S 8H", variant="romme", melds=["JK:2D 3D 4D 5D"])

    assert "could swap it for the joker" in why_in(game, "discard JC", "discard 2D")


def test_a_card_that_is_held_twice_is_discarded_as_the_second():
    game = start("indian", "TC JH JH 3D 3D 5H 7D 7D 6H 2C JS 3S 5S", "7S", "6D")
    why = why_in(after(game, "draw discard").state, "discard JH", "discard 5S")

    assert why.endswith("a meld that counts. For the second JH, no unseen card would.")


def test_a_draw_breaks_up_only_as_many_melds_as_it_needs_cards():
    game = given("3C 3D 4D TD 2H JH QH KH 7S 9S JK JK", variant="romme", phase="draw", pile="JC")
    why = why_draw(Position(game, []), parse_move("draw stock"), parse_move("draw discard"))

    assert why.split("breaking up")[1].count("the run") == 2


def test_a_useless_card_is_not_hinted_for_a_swap_that_needs_no_card():
    hand = "KC KD KS AC AD AS QC QD 5C 2H 2S 3S 3S"
    other = "5D 5S JK 7S 8S 9S 9C TC JC 4D 3C AH JH"
    table = dealt(hand, "QS", variant="romme", stock="8D", other=other)
    after(table, "draw discard, meld KC KD KS, meld AC AD AS, meld QC QD QS, discard 2H")
    after(table, "draw stock, meld 9C TC JC, meld 7S 8S 9S, meld 5D 5S JK, discard JH")

    assert hint_at(table)["move"] == {"type": "draw", "source": "stock"}


def test_a_seat_that_is_out_has_no_chance_and_no_more_luck():
    table = Table("indian", 3, {"target_score": 20, "max_turns": 1}, seed=1, dealer=2)
    after(table, "drop, draw stock").play(table.legal_moves()[0])
    result = review(table.log)

    assert [point["win"][0] for point in result["chances"]] == pytest.approx(
        [1 / 3, 0, 0], abs=0.01
    )
    assert [len(seat["hands"]) for seat in result["seats"]] == [1, 2, 2]


def test_a_lead_counts_for_less_where_a_deal_is_worth_more():
    def chance(variant):
        game = given(variant=variant, scores=[0, 70], deals=3)
        return Chances(game).given([None, None])[0]

    assert 0.5 < chance("romme") < chance("indian") - 0.1


def test_a_game_with_elimination_goes_on_between_those_below_the_target():
    race = Race(101, 400, 35, True, 0, eliminates=True)
    chances = [chance_of_winning(race, [120, 30, 60], seat) for seat in range(3)]

    assert chances[0] == 0 < chances[2] < chances[1] and sum(chances) == pytest.approx(1)
    assert chance_of_winning(race, [120, 100, 101], 1) == 1
