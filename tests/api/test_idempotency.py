import time
from functools import partial

import pytest

from rommi.domain.store import keys
from tests.api.tables import DRAW, TAKE, at_once, discard, id_of, idle_turn, resigned, seated
from tests.fixtures.stopped import DirectClient, Stopped

NEW_GAME = {"seats": ["me", "open"]}


def send(player, path, body, key="the key"):
    return player.request("POST", path, body, {"Idempotency-Key": key})


def test_a_repeated_move_gets_its_first_reply_however_the_game_has_gone_on(north, south):
    path = seated([north, south], stock="KD")
    first = send(north, f"{path}/moves", DRAW)

    assert send(north, f"{path}/moves", DRAW).raw == first.raw
    north.move(path, discard("KD"))
    version = idle_turn(south, path)["game"]["version"]
    assert send(north, f"{path}/moves", DRAW).raw == first.raw, "where the move is legal again"
    assert north.get(path)["version"] == version
    resigned(south, path)
    assert send(north, f"{path}/moves", b'{ "source":"stock", "type":"draw" }').raw == first.raw


def test_racing_retries_of_a_move_all_get_the_one_reply(north, south):
    path = seated([north, south])

    replies = at_once(
        [partial(send, north.new_connection(), f"{path}/moves", DRAW) for _ in range(12)]
    )

    assert len({(reply.status, reply.raw) for reply in replies}) == 1
    assert north.get(path) == replies[0].json["game"]


def test_racing_retries_create_one_game(north, south):
    replies = at_once(
        [partial(send, north.new_connection(), "/v1/games", NEW_GAME) for _ in range(12)]
    )

    assert {(reply.status, reply.raw) for reply in replies} == {(201, replies[0].raw)}
    assert north.get("/v1/games", player="me")["items"] == [replies[0].json]
    south.post(f"{replies[0].headers['Location']}/join")
    assert send(north, "/v1/games", NEW_GAME).raw == replies[0].raw


def test_a_key_with_another_body_is_refused(north, south):
    path = seated([north, south])
    send(north, f"{path}/moves", DRAW)
    send(north, "/v1/games", NEW_GAME)

    assert send(north, f"{path}/moves", TAKE).code == "idempotency_key_reused"
    assert send(north, "/v1/games", {**NEW_GAME, "listed": False}).code == "idempotency_key_reused"


def test_a_key_belongs_to_one_player_and_one_path(north, south):
    path, other = seated([north, south]), seated([north, south])
    send(north, f"{path}/moves", DRAW)

    assert send(south, f"{path}/moves", DRAW).code == "not_your_turn"
    assert send(north, f"{other}/moves", DRAW).json["game"]["id"] == id_of(other)
    assert len({send(each, "/v1/games", NEW_GAME).json["id"] for each in (north, south)}) == 2


def test_a_refusal_does_not_use_up_a_key(north, south):
    path = seated([north, south])
    assert send(south, f"{path}/moves", DRAW).code == "not_your_turn"

    idle_turn(north, path)

    assert send(south, f"{path}/moves", DRAW).status == 200


def test_a_key_lasts_a_day_and_then_makes_a_new_game(tmp_path, monkeypatch):
    """It has a store of its own, since games from the future would head every list."""
    with Stopped(tmp_path) as stopped:
        north, started = stopped.player("north"), time.time_ns()

        def created_after(hours):
            monkeypatch.setattr(time, "time_ns", lambda: started + hours * 3600 * 10**9)
            return send(north, "/v1/games", NEW_GAME).json["id"]

        first = created_after(0)

        assert stopped.redis.ttl(keys.receipts(first, 0)) > 24 * 60 * 60
        assert first == created_after(24) != created_after(26) == created_after(27)


def test_every_move_of_a_long_game_keeps_a_small_receipt(store):
    north, south = (DirectClient(store).sign_up(name) for name in ("north", "south"))
    path, sent = seated([north, south], rules={"max_turns": 1000}), []
    for turn in range(220):
        player = (north, south)[turn % 2]
        drawn = send(player, f"{path}/moves", DRAW, f"draw {turn}").json
        sent.append((player, f"draw {turn}", drawn))
        send(player, f"{path}/moves", discard(drawn["events"][-1]["card"]), f"discard {turn}")

    for player, key, reply in sent[::9]:  # North could draw again now.
        assert send(player, f"{path}/moves", DRAW, key).json == reply
    buckets = store.connection.scan(keys.receipts(id_of(path), "*"))
    assert sum(map(store.connection.client.memory_usage, buckets)) / 440 < 60


@pytest.mark.parametrize("key", ["", "k" * 256, "clé"])
def test_a_key_is_short_printable_text(north, key):
    assert send(north, "/v1/games", NEW_GAME, key).json["field"] == "Idempotency-Key"
