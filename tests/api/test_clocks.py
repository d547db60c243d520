from rommi.domain.game.times import parse_time
from tests.api.tables import seated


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
