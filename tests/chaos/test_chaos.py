import pytest

from tests.chaos.faults import FAULTS
from tests.chaos.trial import Trial
from tests.chaos.verdict import complaints_about
from tests.client import Client
from tests.deployment import Deployment, RedisServer


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chaos")
    with Deployment(folder, RedisServer(folder / "store")) as running:
        yield running


@pytest.fixture(scope="module")
def trial(deployment):
    removed, trial = set(), Trial(deployment, seed=1)
    trial.run(len(FAULTS), lambda number, fault: removed.add(fault))
    assert removed == set(FAULTS)
    return trial


def test_nothing_is_lost_or_done_twice_through_each_kind_of_fault(trial):
    assert trial.complaints() == []
    assert trial.requests_resent > 0


def test_the_verdict_notices_what_is_lost_or_done_twice(trial, deployment):
    games = {game_id: list(events) for game_id, events in trial.games.items()}
    played = next(events for events in games.values() if events)
    played[0] = {**played[0], "at": "another time"}
    played.remove(next(event for event in played[1:] if event["type"] == "card_drawn"))
    unheard_of = next(game_id for game_id, events in games.items() if not events)
    games["a" * 16] = games.pop(unheard_of)

    said = "\n".join(complaints_about(games, Client(deployment.apis[0].url)))

    for complaint in ("has lost", "acknowledged 0 times", "is lost", "never acknowledged"):
        assert complaint in said
