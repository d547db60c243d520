"""What holds for the review of any game, under any rules."""

import json
from functools import cache

import pytest

from rommi.domain import Table
from rommi.domain.audit import entries_of
from rommi.domain.game import parse_move
from rommi.domain.review import hint, review
from tests.domain.audit.games import GAMES, log_of
from tests.domain.game.random_games import positions, settings
from tests.fixtures.release import FIRST

SETTINGS = [*settings()][::6]


@cache
def reviewed(number):
    """A random game, or the start of a long one, and its review."""
    for table in positions(*SETTINGS[number]):
        if table.version > 100:
            break
    return table, review(table.log)


def check_shape(log, result):
    for decision in result["decisions"]:
        assert 0 <= decision["loss"] <= 1
        assert (decision["loss"] == 0) == (decision["played"] == decision["best"])
        assert log[decision["seq"] - 1].event.type != "deal_started"
    seqs = [point["seq"] for point in result["chances"]]
    assert seqs == sorted(set(seqs))
    assert all(sum(point["win"]) == pytest.approx(1, abs=1e-3) for point in result["chances"])
    assert all(0 <= seat["luck"] <= 1 for seat in result["seats"])
    if winners := getattr(log[-1].event, "winners", ()):
        assert {n for n, chance in enumerate(result["chances"][-1]["win"]) if chance} == {*winners}


@pytest.mark.parametrize("number", range(len(SETTINGS)))
def test_the_best_is_legal(number):
    table, result = reviewed(number)

    check_shape(table.log, result)
    assert result["decisions"]
    for decision in result["decisions"]:
        before = table.at(decision["seq"] - 1)
        assert (before.version, before.turn) == (decision["seq"] - 1, decision["seat"])
        for line in ("played", "best"):
            after = before.copy()
            for move in (decision[line], *decision[f"{line}_after"]):
                after.play(parse_move(move), decision["seat"])
            assert line == "best" or after.log[before.version] == table.log[before.version]


@pytest.mark.parametrize("number", range(len(SETTINGS)))
def test_twin_games_give_a_seat_the_same_verdicts_and_hints(number):
    table, result = reviewed(number)
    last = result["decisions"][-1]
    seat, position = last["seat"], table.at(last["seq"] - 1)
    twins = [position, position.redeal(seat, seed=number)]
    assert twins[0].log[1:] != twins[1].log[1:]

    def judged(twin):
        advice = hint(twin.state, twin.log[twin.state.deal.first_seq - 1 :])
        for move in (last["played"], *last["played_after"]):
            twin.play(move)
        return advice, [each for each in review(twin.log)["decisions"] if each["seat"] == seat]

    first, second = map(judged, twins)
    assert first == second
    assert first[1][-1] == last


@pytest.mark.parametrize("name", GAMES)
def test_a_game_with_any_end_has_a_review(name):
    result = review(log_of(name))

    check_shape(log_of(name), result)
    assert result["complete"]


def test_the_records_of_the_first_release_have_reviews():
    lines = (FIRST.folder / "records.ndjson").read_bytes().splitlines()
    logs = [entries_of(json.loads(line))[:100] for line in lines]
    results = [*map(review, logs)]

    for log, result in zip(logs, results, strict=True):
        check_shape(log, result)
    assert any(result["decisions"] for result in results)


def test_a_seat_that_resigns_has_no_chance_left():
    table = Table(seats=3, seed=1)
    table.play("resign", seat=1)

    assert [point["win"] for point in review(table.log)["chances"]] == [[0.3333] * 3, [0.5, 0, 0.5]]
