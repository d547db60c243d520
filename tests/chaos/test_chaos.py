import time

import pytest

from tests.chaos.faults import FAULTS
from tests.chaos.target import Target
from tests.chaos.trial import Trial
from tests.chaos.verdict import complaints_about, complaints_about_tournaments
from tests.client import Client


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    with Target(tmp_path_factory.mktemp("chaos")) as running:
        yield running


@pytest.fixture(scope="module")
def trial(target):
    struck, trial = set(), Trial(target, seed=1)
    trial.run(len(FAULTS), lambda number, fault: struck.add(fault))
    assert struck == set(FAULTS)
    return trial


def test_nothing_is_lost_or_done_twice_through_each_kind_of_fault(trial):
    assert trial.complaints() == []
    assert trial.requests_resent > 0
    assert any(each["reason"] == "played" for seen in trial.tournaments.values() for each in seen)
    assert trial.count_events(attended=False)["clock_restarted"] > 0


def test_the_verdict_notices_what_is_lost_or_done_twice(trial, target):
    games = {game_id: list(events) for game_id, events in trial.games.items()}
    played = next(events for events in games.values() if events)
    played[0] = {**played[0], "at": "another time"}
    played.remove(next(event for event in played[1:] if event["type"] == "card_drawn"))
    unheard_of = next(game_id for game_id, events in games.items() if not events)
    games["a" * 16] = games.pop(unheard_of)

    always_down = [(0, time.time())]

    said = "\n".join(complaints_about(games, always_down, Client(target.urls[0])))

    for complaint in ("has lost", "acknowledged 0 times", "is lost", "never acknowledged"):
        assert complaint in said
    assert "after 0.0 of 2 s in service" in said


def test_the_verdict_notices_a_pairing_or_a_result_that_has_changed(trial, target):
    tournament_id, seen = next(iter(trial.tournaments.items()))
    changed = [seen[0] | {"players": seen[0]["players"][::-1]}, seen[0] | {"points": [2, 0]}]

    said = complaints_about_tournaments({tournament_id: changed}, Client(target.urls[0]))

    assert sum("has changed or lost" in complaint for complaint in said) == 2
