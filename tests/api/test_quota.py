"""What one account can make the server store, and the tables that it leaves to bots."""

from contextlib import closing

import pytest

from rommi.domain.audit import verify
from rommi.domain.services.quota import EVENT_BYTES, EVENTS_PER_CHARGE, GAME_BYTES
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, keys
from rommi.domain.store.due import BOTS
from tests.api.tables import RESIGN, id_of
from tests.server import Server, eventually, rommi

LIMIT = 10**6
ENDLESS = {"deals": 500, "max_turns": 1000}
WITH_BOTS = ["me", "bot:random", "bot:random"]


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    settings = {"RATE_LIMIT": "on", "LIMIT_STORAGE_MB": 1, "LIMIT_BOT_TABLES": 2}
    server = Server(tmp_path_factory.mktemp("quota"), **settings)
    try:
        yield server.start()
    finally:
        server.kill()
    assert [line for line in server.log_lines() if line["level"] == "error"] == []


@pytest.fixture(scope="module")
def its_store(limited):
    with closing(Store(limited.redis_url)) as store:
        yield store


def waits(store, path):
    due = keys.due(keys.partition_of(id_of(path)), BOTS)
    return (store.connection.call("ZSCORE", due, id_of(path)) or 0) > now() + 60_000


def fill(store, player, room=0):
    used = sum(map(int, store.connection.call("HVALS", keys.usage(player.id))))
    assert store.usage.charge(player.id, spent=LIMIT - used - room, limit=LIMIT)


def test_tables_of_bots_wait_at_their_creators_limit_and_can_be_aborted(limited, its_store):
    host, room = limited.player(), LIMIT // 5
    fill(its_store, host, room)
    paths = [host.create(["bot:random"] * 6, rules=ENDLESS) for _ in range(2)]

    eventually(lambda: all(waits(its_store, path) for path in paths))

    events = sum(host.get(path)["version"] for path in paths)
    assert room / 2 < events * EVENT_BYTES < room + 2 * EVENTS_PER_CHARGE * EVENT_BYTES
    host.post(f"{paths[0]}/abort")
    assert host.wait_for_end(paths[0])["end_reason"] == "aborted"


def test_games_and_reviews_of_the_last_day_count(limited, its_store):
    host = limited.player()
    fill(its_store, host, room=GAME_BYTES)
    host.move(path := host.create(), RESIGN)
    host.wait_for_end(path)

    replies = [
        host.request("POST", "/v1/games", {"seats": ["me", "open"]}),
        host.request("POST", f"{path}/review"),
    ]

    assert [(each.status, each.json["limit"]) for each in replies] == [(429, "storage")] * 2
    assert limited.player().create()


def test_an_opponents_full_quota_holds_up_no_game(limited, its_store):
    players = full, other = limited.player(), limited.player()
    path = full.create(["me", "open"])
    other.post(f"{path}/join")
    fill(its_store, full)

    while (game := full.get(path))["version"] <= EVENTS_PER_CHARGE:
        mover = players[game["deal"]["turn"]]
        moves = mover.get(path)["legal_moves"]
        mover.move(path, next(move for move in moves if move["type"] in ("draw", "discard")))

    assert its_store.connection.call("HEXISTS", keys.usage(other.id), id_of(path))
    full.move(path, RESIGN)
    eventually(lambda: not its_store.connection.call("HEXISTS", keys.usage(other.id), id_of(path)))


def deserted(player):
    player.move(path := player.create(WITH_BOTS, rules=ENDLESS), RESIGN)
    return path


def test_a_table_that_its_last_person_has_left_is_a_table_of_bots(limited):
    host = limited.player()
    for _ in range(3):
        deserted(host)

    eventually(lambda: host.get("/v1/games", player="me", status="finished")["items"])

    going = host.get("/v1/games", player="me", status="active")["items"]
    assert [game["abortable"] for game in going] == [True, True]
    refusal = host.request("POST", "/v1/games", {"seats": ["bot:random"] * 2})
    assert refusal.json["limit"] == "bot_tables"
    path = f"/v1/games/{going[0]['id']}"
    host.post(f"{path}/abort")
    assert host.wait_for_end(path)["end_reason"] == "aborted"
    assert verify(host.get(f"{path}/record"), host.get("/v1/keys")).ok


@pytest.mark.parametrize("closing_by", ["ban", "deletion"])
def test_closing_an_account_ends_the_tables_that_it_leaves_to_bots(limited, closing_by):
    host = limited.player()
    paths = [deserted(host), host.create(WITH_BOTS, rules=ENDLESS)]

    if closing_by == "ban":
        rommi("admin", "ban", host.id, "--reason", "Spam", DATA=limited.data).check_returncode()
    else:
        assert host.request("DELETE", "/v1/players/me").status == 204

    assert [limited.spectator().wait_for_end(each)["end_reason"] for each in paths] == [
        "aborted"
    ] * 2
