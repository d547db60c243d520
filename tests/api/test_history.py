import pytest

from rommi.domain.game import game_view, replay
from tests.api.tables import DRAW, id_of, resigned, seated
from tests.server import eventually


def test_at_gives_the_game_as_the_caller_saw_it_then(north, south):
    path = north.create(["me", "open"], practice={"dealer": 1})
    seen = [south.get(path), south.post(f"{path}/join")]
    north.move(path, DRAW)
    seen.append(south.get(path))
    resigned(north, path)

    assert [south.get(path, at=game["version"]) for game in seen] == seen


def test_other_seats_open_only_once_the_game_has_finished(north, south, spectator):
    path = seated([north, south])
    as_north, hands = north.get(path), [each.get(path)["deal"]["hand"] for each in (north, south)]
    for route in ("?seat=0", "?seat=all&at=5", "/events?seat=1", "/stream?seat=all", "/record"):
        assert north.request("GET", path + route).code == "game_not_finished"

    resigned(south, path)

    assert spectator.get(path, at=5, seat=0) == as_north
    assert spectator.get(path, at=5, seat="ALL")["deal"]["hands"] == hands
    assert spectator.get(path, at=5)["deal"]["hand"] is None
    assert spectator.events(path, seat=1) == south.events(path)
    assert spectator.events(path, seat="all") == spectator.get(f"{path}/record")["events"]
    assert not {"hand", "deck", "setup"} & {key for each in spectator.events(path) for key in each}


@pytest.mark.parametrize(("query", "field"), [("at=0", "at"), ("at=99", "at"), ("seat=2", "seat")])
def test_a_time_or_seat_that_the_game_lacks_is_named(north, south, query, field):
    path = seated([north, south])
    resigned(south, path)

    assert north.request("GET", f"{path}?{query}").json["field"] == field


def test_a_long_packed_game_answers_as_its_log_replays(north, store):
    path = north.create(["bot:random", "bot:random"], rules={"deals": 30, "max_turns": 40})
    version = north.wait_for_end(path)["version"]
    eventually(lambda: store.log.is_packed(id_of(path)))
    log = list(store.log.entries(id_of(path)))
    last_deal = north.get(path)["deal"]["first_seq"]

    assert len(log) == version > 2000
    assert [event["seq"] for event in north.events(path, limit=700)] == list(range(1, version + 1))
    for seq in (1, 300, last_deal - 1, last_deal, version - 1, version):
        assert north.get(path, at=seq, seat=1) == game_view(replay(log[:seq]), 1)


def test_a_record_is_ascii_whatever_the_names(server, south):
    path = seated([server.player("李雷"), south])
    resigned(south, path)

    reply = south.request("GET", f"{path}/record")

    assert reply.raw.isascii()
    assert reply.json["events"][1]["player"]["name"] == "李雷"
