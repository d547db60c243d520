"""Entering, the course of a tournament, what a game is worth, and the standings."""

import pytest

from rommi.domain.game import Refusal, after, begin, create, decide
from rommi.domain.game import commands as at_table
from rommi.domain.game.clock import timeout_at
from rommi.domain.game.events import Player
from rommi.domain.game.state import DAY, replace
from rommi.domain.tournament import entering, event_view, tournament_view
from rommi.domain.tournament.commands import Cancel, Enter, Proceed, Record, Start, Void, Withdraw
from rommi.domain.tournament.events import Result
from rommi.domain.tournament.results import game_for, giving_up, result_of
from rommi.domain.tournament.state import Pairing
from tests.domain.tournament.desk import DRAW, LOSS, ORGANISER, WIN, Desk


def refusal(act, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        act(*arguments, **options)
    return raised.value.facts.get("field", raised.value.code)


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"format": "round_robin", "rounds": 3}, "rounds"),
        ({"rounds": 21}, "rounds"),
        ({"simultaneous": True}, "simultaneous"),
        ({"join_seconds": 0}, "join_seconds"),
        ({"starts_at": 999}, "starts_at"),
        ({"starts_at": 400 * DAY}, "starts_at"),
        ({"entry_code": " "}, "entry_code"),
    ],
)
def test_terms_that_make_no_sense_are_refused(terms, field):
    assert refusal(Desk, **terms) == field


def test_an_entry_code_is_needed_in_any_case_and_never_shown():
    desk = Desk("a", entry_code="Green Baize")

    assert refusal(desk.do, Enter("b")) == refusal(desk.do, Enter("b", "x")) == "entry_code_needed"
    assert desk.do(Enter("b", " green BAIZE\n"))
    shown = repr([*map(event_view, desk.start().play_out().log), tournament_view(desk.state, "a")])
    assert "baize" not in shown.lower() and desk.state.created.code_hash.hex() not in shown


def test_a_program_enters_only_where_programs_may():
    assert refusal(Desk().do, Enter("a", program=True)) == "forbidden"
    assert Desk(programs=True).do(Enter("a", program=True))


def test_the_field_and_the_log_are_bounded(monkeypatch):
    desk = Desk(map(str, range(32)), format="round_robin", simultaneous=True)
    assert refusal(desk.do, Enter("late")) == "tournament_full"
    for _ in range(4):
        assert desk.do(Withdraw("0")) and desk.do(Enter("0"))
    desk.do(Withdraw("0"))

    assert refusal(desk.do, Enter("0")) == "too_many_joins"
    monkeypatch.setattr(entering, "MAX_ENTRIES", 36)
    assert refusal(desk.do, Enter("late")) == "too_many_joins"


def test_only_the_organiser_starts_or_cancels_and_it_takes_two():
    desk = Desk("ab")
    desk.do(Withdraw("b"))

    assert refusal(desk.do, Start("a")) == refusal(desk.do, Cancel("a")) == "forbidden"
    assert refusal(desk.do, Start(ORGANISER)) == "too_few_players"
    assert refusal(desk.do, Withdraw("c")) == "not_entered"
    assert desk.standings == [(1, "a", 0, 0, 0)]


@pytest.mark.parametrize(
    ("players", "terms", "due_at", "outcome"),
    [
        ("ab", {"starts_at": 5000}, 5000, ("active", None)),
        ("a", {"starts_at": 5000}, 5000, ("finished", "too_few_players")),
        ("ab", {}, 1000 + 60 * DAY, ("finished", "abandoned")),
    ],
)
def test_a_tournament_does_not_stay_open(players, terms, due_at, outcome):
    desk = Desk(players, **terms)
    assert desk.do(Proceed(due_at - 1)) == []
    desk.now = due_at

    assert (desk.proceed().state.status, desk.state.end_reason) == outcome


def test_a_latecomer_plays_from_the_next_round_of_a_swiss_and_not_in_a_round_robin():
    desk = Desk("abc").start()
    desk.do(Enter("late"))
    desk.play_round()

    assert [each.round for each in desk.state.pairings if "late" in each.players] == [2]
    assert refusal(desk.do, Enter("later")) == "tournament_not_open"
    league = Desk("abc", format="round_robin").start()
    assert refusal(league.do, Enter("late")) == "tournament_not_open"


def test_two_absences_in_a_row_withdraw_a_player_from_a_swiss_until_they_enter_again():
    def without_a(*players):
        return Result(tuple(int(each != "a") for each in players), "walkover")

    desk = Desk("abcdefgh", rounds=4).start()
    for is_still_in in (True, False):
        desk.play_round(lambda *players: without_a(*players) if "a" in players else WIN)
        assert desk.state.is_active("a") == is_still_in
    desk.do(Enter("a"))

    assert [each.round for each in desk.play_out().state.pairings if "a" in each.players] == [
        1,
        2,
        4,
    ]


def by_alphabet(*players):
    """a beats all, b and c share their game, and d loses all, each by ten points a letter."""
    gap = 10 * (ord(players[1]) - ord(players[0]))
    return DRAW if {*players} == {*"bc"} else (WIN if gap > 0 else LOSS)._replace(margin=gap)


@pytest.mark.parametrize(
    ("terms", "strengths"),
    [({"format": "round_robin"}, [3, 0.75, 0.75, 0]), ({"rounds": 3}, [3, 4.5, 4.5, 6])],
)
def test_ties_go_by_the_opponents_strength_and_then_by_game_points(terms, strengths):
    desk = Desk("dcba", **terms).start().play_out(by_alphabet)

    places = [(1, "a", 3), (2, "b", 1.5), (3, "c", 1.5), (4, "d", 0)]
    tie_breaks = zip(strengths, [60, 10, -10, -60], strict=True)
    assert desk.standings == [a + b for a, b in zip(places, tie_breaks, strict=True)]


def test_a_game_that_is_voided_after_the_end_leads_to_a_new_end():
    desk = Desk("ab").start().play_out(by_alphabet)
    (game,) = desk.state.places

    assert desk.do(Void(game)) and not desk.state.has_record
    assert desk.proceed().standings == [(1, "a", 0, 0, 0), (1, "b", 0, 0, 0)]
    assert (desk.state.has_record, desk.state.end_reason) == (True, "completed")
    assert desk.do(Void(game)) == desk.do(Record(game, WIN)) == []


PAIRING = Pairing(1, ("a", "b"), "game")
A, B = Player("a", "A"), Player("b", "B")


def table(*joined, variant="gin"):
    game = begin(*create(game_for(Desk(variant=variant).state, PAIRING, bytes(32))))
    for player in joined:
        game = after(game, decide(game, at_table.Join(player)))
    return game


def concluded(game):
    return after(game, decide(game, at_table.Conclude()), at=5000)


def test_no_player_can_get_out_of_a_tournaments_game():
    for game, command in [
        (table(A), at_table.Leave(A)),
        (table(A), at_table.Decline(B)),
        (table(A), at_table.Abort(A)),
        (table(A, B), at_table.Abort(B)),
    ]:
        assert refusal(decide, game, command) == "forbidden"


def test_seat_1_deals_first_and_the_game_is_no_practice():
    game = table(B, A)

    assert (game.deal.dealer, game.turn, game.practice) == (1, 0, False)


@pytest.mark.parametrize(
    ("joined", "left", "points"),
    [
        ([B], [], (0, 1)),
        ([], [], (0, 0)),
        ([B], [("b", 5000)], (1, 0)),
        ([B], [("b", 120_001)], (0, 1)),
        ([], [("a", 1), ("b", 2)], (0, 0)),
    ],
)
def test_a_game_that_is_not_joined_in_time_is_a_walkover(joined, left, points):
    game = table(*joined)
    assert timeout_at(game) == 120_000
    game = after(game, decide(game, at_table.CheckClock(120_000)), at=120_000)

    assert result_of(PAIRING._replace(given_up=tuple(left)), game) == (points, "walkover", 0)


@pytest.mark.parametrize(("joined", "reason"), [([A], "walkover"), ([A, B], "played")])
def test_a_player_who_withdraws_gives_the_game_up(joined, reason):
    pairing, game = PAIRING._replace(given_up=(("a", 1),)), table(*joined)
    game = after(game, giving_up(pairing, game))

    assert giving_up(pairing, game) == []
    assert result_of(pairing, concluded(game)) == ((0, 1), reason, 0)


@pytest.mark.parametrize("joined", [[A], [A, B]])
def test_a_game_that_the_operator_aborts_gives_nobody_a_point(joined):
    game = table(*joined)
    game = concluded(after(game, decide(game, at_table.Abort(None))))

    assert result_of(PAIRING, game).points == (0, 0)


@pytest.mark.parametrize(("variant", "margin"), [("gin", 70), ("romme", -70)])
def test_the_margin_favours_the_lower_total_where_that_wins(variant, margin):
    game = table(A, B, variant=variant)
    seats = [replace(seat, score=score) for seat, score in zip(game.seats, (100, 30), strict=True)]

    assert result_of(PAIRING, replace(game, seats=seats, winners=(0,))).margin == margin
