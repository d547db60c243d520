import os
import signal
import time

import pytest

from rommi.domain.audit import verify
from rommi.domain.game.times import parse_time
from tests.api.tables import RESIGN, seated
from tests.server import eventually


def test_the_server_finishes_turns_never_early_and_three_resign_the_seat(north):
    path = north.create(rules={"turn_seconds": 1}, practice={"dealer": 1, "seed": "clock"})

    game = north.wait_for_end(path)

    events = north.events(path)
    timeouts = [event for event in events if event["type"] == "turn_timed_out"]
    assert [event["seat"] for event in timeouts] == [0, 0, 0]
    assert (game["end_reason"], game["winners"]) == ("resigned", [1])
    for event in timeouts:
        deadline = north.get(path, at=event["seq"] - 1)["deal"]["deadline"]
        assert parse_time(event["at"]) >= parse_time(deadline)
        following = [each["type"] for each in events[event["seq"] : event["seq"] + 2]]
        assert following == ["card_drawn", "card_discarded"]


def test_gins_offer_is_passed_when_the_clock_runs_out(north, south):
    path = seated([north, south], variant="gin", rules={"turn_seconds": 1})

    south.wait_for(path, lambda game: game["version"] >= 7)

    assert [event["type"] for event in south.events(path)[5:7]] == [
        "turn_timed_out",
        "upcard_passed",
    ]


def test_a_player_hears_of_the_turn_that_follows_a_timeout(north):
    north.create(rules={"turn_seconds": 1}, practice={"dealer": 1, "seed": "clock"})

    with north.stream("/v1/players/me/stream") as stream:
        notices = [next(stream), next(stream)]

    assert [notice["type"] for notice in notices] == ["your_turn", "your_turn"]


def clock_events(player, path):
    kinds = ("turn_timed_out", "clock_restarted")
    return [event["type"] for event in player.events(path) if event["type"] in kinds]


@pytest.mark.parametrize("outage", ["frozen API", "stopped server"])
def test_an_outage_restarts_the_clock_and_costs_no_turn(start_server, outage):
    server = start_server()
    north, south = server.player("north"), server.player("south")
    path = seated([north, south], rules={"turn_seconds": 3})
    if outage == "frozen API":
        for signum in (signal.SIGSTOP, signal.SIGCONT):
            for pid in server.children("http_server"):
                os.kill(pid, signum)
            time.sleep(3.5 if signum == signal.SIGSTOP else 0)
    else:
        server.kill()
        time.sleep(1.5)
        server.start()

    eventually(lambda: "turn_timed_out" in clock_events(north, path))

    assert clock_events(north, path)[0] == "clock_restarted"
    south.move(path, RESIGN)
    north.wait_for_end(path)
    assert verify(north.get(f"{path}/record")).ok
