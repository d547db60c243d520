"""Resigning, and what the server does when people do not move."""

from dataclasses import replace

import pytest

from rommi.domain.game import decide, game_view
from rommi.domain.game.cards import spell
from rommi.domain.game.clock import DAY, SECOND, deadline
from rommi.domain.game.commands import CheckClock, Conclude, Submit
from rommi.domain.game.moves import DRAW_FROM_STOCK
from rommi.domain.game.scheduling import bot_in_turn, due_at
from tests.positions import given, hand_of, played, refusal, refused, result_of, run, scored

THREE = {"others": ["KC QD", "JH 4S"]}
MINUTE = {"turn_seconds": 60}


def test_a_player_resigns_out_of_turn_and_the_last_seat_wins_with_the_scores_as_they_stand():
    game = scored(given(scores=[10, 90]), "resign", seat=1)
    assert (game.winners, game.scores, game.end_reason) == ((0,), (10, 90), "resigned")
    assert game.results == ()


def test_greedy_plays_a_resigned_seat_and_its_player_may_not():
    game = played(given(phase="draw", **THREE), "resign")
    assert (game.turn, bot_in_turn(game)) == (0, "greedy")
    assert refused(game, Submit("seat0", (DRAW_FROM_STOCK,))).code == "not_your_turn"
    assert game_view(game, 0)["legal_moves"] == []
    assert refusal(game, "resign") == "wrong_phase"
    assert scored(game, "resign", seat=2).winners == (1,)


def test_a_resigned_seat_does_not_end_the_game_at_the_target():
    game = scored(given("2C", scores=[99, 0, 0], **THREE), "resign", "discard 2C")
    assert (game.status, game.scores) == ("active", (133, 0, 0))


def test_a_resigned_seat_does_not_win_on_points():
    game = scored(given("2C", scores=[99, 0, 1], deals=1, **THREE), "resign", "discard 2C")
    assert game.winners == (2,)


def test_a_deal_that_has_ended_is_scored_before_anybody_resigns():
    game = played(given("2C"), "discard 2C")
    assert refusal(game, "resign", seat=1) == "wrong_phase"
    assert played(scored(game), "resign", seat=1).contenders == [0]


def timed_out(game):
    return run(game, CheckClock(deadline(game)), at=deadline(game))


def test_a_turn_has_one_deadline_from_its_start_to_its_discard():
    game = played(given(phase="draw", **MINUTE), "draw stock", at=50 * SECOND)
    assert deadline(game) == due_at(game) == 60 * SECOND
    assert decide(game, CheckClock(60 * SECOND - 1)) == []
    assert deadline(played(game, "discard 2C", at=55 * SECOND)) == 115 * SECOND


def test_the_server_draws_from_the_stock_if_need_be():
    events = decide(given(phase="draw", **MINUTE), CheckClock(60 * SECOND))
    assert [event.type for event in events] == ["turn_timed_out", "card_drawn", "card_discarded"]
    assert events[1].source == "stock"


@pytest.mark.parametrize(
    ("hand", "card"), [("AS 9C 2D", "9C"), ("KC QD TH 9S", "TH"), ("TS JS", "JS"), ("KS JK", "JK")]
)
def test_the_server_discards_the_highest_value_and_of_equals_the_last_in_a_pack(hand, card):
    assert timed_out(given(hand, **MINUTE)).deal.discard[-1].name == card


def test_the_server_respects_the_ban_and_lays_no_meld():
    game = played(given("4H 5H 6H", pile="KS", phase="draw", **MINUTE), "draw discard")
    assert hand_of(timed_out(game)) == "4H 5H KS"


def test_in_gin_the_server_passes_the_upcard_and_never_knocks():
    game = given("AC 2C 3C", variant="gin", phase="upcard", stock="KS 2D 3D 4D", **MINUTE)
    game = timed_out(timed_out(game))
    assert (game.turn, game.deal.passes) == (0, 2)
    game = timed_out(game)
    assert (game.turn, spell(game.deal.discard)) == (1, "8S KS")


def having_missed_two(stock="3S 5D JC 7D 4C 6C 7C 8C", **rules):
    game = given(stock=stock, phase="draw", **MINUTE, **rules)
    for _ in range(2):
        game = played(timed_out(game), "draw stock")
        game = played(game, f"discard {game.deal.hand[0]}")
    assert game.seats[0].turns_missed == 2
    return game


def test_three_missed_turns_in_a_row_resign_the_seat():
    game = run(timed_out(having_missed_two()), Conclude())
    assert (game.winners, game.end_reason) == ((1,), "resigned")


def test_a_turn_begun_in_time_and_not_finished_is_missed():
    assert timed_out(played(having_missed_two(), "draw stock")).seats[0].resigned


def test_a_turn_finished_in_time_starts_the_count_again():
    game = played(having_missed_two(), "draw stock", "discard 4C")
    assert game.seats[0].turns_missed == 0


def test_blocking_the_deal_by_a_draw_is_a_turn_finished_in_time():
    game = having_missed_two(stock="3S 5D JC 7D", empty_stock="block")
    assert played(game, "draw stock").seats[0].turns_missed == 0
    assert timed_out(game).seats[0].resigned


@pytest.mark.parametrize("stock", ["3S 5D JC 7D", "3S 5D JC 7D 4C"])
def test_a_deal_that_the_other_seat_ends_does_not_start_the_count_again(stock):
    assert having_missed_two(stock, max_turns=4, empty_stock="block").deal.phase == "scoring"


def test_a_third_missed_turn_that_ends_the_deal_is_scored_first():
    game = run(timed_out(having_missed_two(max_turns=5)), Conclude())
    assert (result_of(game), game.winners) == (("blocked", None, 0), (1,))


def test_a_late_move_is_accepted_until_the_server_has_acted():
    game = played(given(**MINUTE), "discard 2C", at=65 * SECOND)
    assert decide(game, CheckClock(66 * SECOND)) == []


@pytest.mark.parametrize(
    ("clock", "late_by", "downtime", "left"),
    [
        (22, 5, 27, 22),
        (22, 0, 2, 22),
        (3600, 0, 2, 60),
        (3600, 100, 700, 600),
        (3600, 9, 9999, 3600),
    ],
)
def test_an_outage_gives_back_the_time_that_it_took_and_a_minute_at_least(
    clock, late_by, downtime, left
):
    now = (clock + late_by) * SECOND
    game = run(given(turn_seconds=clock), CheckClock(now, downtime * SECOND), at=now)
    assert (game.turn, game.seats[0].turns_missed) == (0, 0)
    assert deadline(game) == now + left * SECOND
    assert deadline(played(game, "discard 2C", at=now)) == now + clock * SECOND


def test_a_late_worker_is_no_outage():
    assert decide(given(**MINUTE), CheckClock(DAY))[0].type == "turn_timed_out"


def test_a_game_of_the_first_rules_keeps_their_ruling_on_outages():
    game, late = given(**MINUTE), 70 * SECOND
    game = replace(game, created=replace(game.created, rules_version=1))
    assert decide(game, CheckClock(late))[0].type == "turn_timed_out"
    assert decide(game, CheckClock(late, downtime=SECOND)) == []
    game = run(game, CheckClock(late + 1), at=late + 1)
    assert (game.turn, game.seats[0].turns_missed) == (0, 0)
    assert deadline(game) == late + 1 + 60 * SECOND


def test_an_outage_counts_for_a_seat_with_no_clock_too():
    game = run(given(), CheckClock(30 * DAY, downtime=2 * DAY), at=30 * DAY)
    assert due_at(game) == 32 * DAY
    assert run(game, CheckClock(32 * DAY), at=32 * DAY).seats[0].forfeited


def test_with_no_clock_a_seat_resigns_after_30_days_in_turn():
    game = given()
    assert (deadline(game), due_at(game)) == (None, 30 * DAY)
    assert decide(game, CheckClock(30 * DAY - 1)) == []
    assert run(game, CheckClock(30 * DAY), Conclude()).winners == (1,)


def test_no_clock_runs_against_a_stand_in_or_while_a_deal_is_scored():
    for game in (
        played(given(**THREE, **MINUTE), "resign"),
        played(given("2C", **MINUTE), "discard 2C"),
    ):
        assert decide(game, CheckClock(60 * SECOND)) == []
        assert due_at(game) == game.updated_at
