"""A server on an outside Redis that goes away, fills up, or is set up to lose games."""

from contextlib import closing

import pytest

from rommi.domain.audit import check_log, verify
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.redis_checks import risks
from tests.deployment import RedisServer, metrics_of
from tests.fixtures.stopped import id_in, refusal, succeeds
from tests.server import Server, eventually


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), maxmemory_policy="allkeys-lru") as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    running = Server(tmp_path_factory.mktemp("outages"), REDIS_URL=redis.url, RATE_LIMIT="on")
    try:
        running.start()
        redis.call("CONFIG SET", "maxmemory-policy", "noeviction")
        redis.command += ["--maxmemory-policy", "noeviction"]
        yield running
    finally:
        running.kill()


def assert_unavailable(reply):
    assert (reply.status, reply.code) == (503, "store_unavailable")
    assert int(reply.headers["Retry-After"]) > 0


def up_and_full(client):
    metrics = metrics_of(client)
    return metrics["rommi_store_up"], metrics["rommi_store_full"]


def play_on(north, path, move, key):
    """Resend a move as a client would, finish the turn, and wait for the bot's answer."""

    def accepted():
        return north.request("POST", f"{path}/moves", move, key).status == 200

    eventually(accepted)
    north.move(path, north.get(path)["legal_moves"][-1])
    return north.wait_for_turn(path)


def test_the_start_warns_once_of_a_redis_that_evicts(server):
    (warning,) = (line for line in server.log_lines() if line["event"] == "redis_is_unsafe")
    assert "maxmemory-policy allkeys-lru" in warning["detail"]


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({}, []),
        ({"appendonly": "no"}, ["appendonly no"]),
        ({"appendfsync": "everysec"}, ["appendfsync everysec"]),
    ],
)
def test_a_redis_that_does_not_persist_is_a_risk(tmp_path, config, named):
    with RedisServer(tmp_path, **config) as redis, closing(Store(redis.url)) as store:
        found = risks(store.connection)
        redis.call("ACL", "SETUSER", "default", "-config")
        assert risks(store.connection)  # One that does not say how it persists is a risk too.

    assert all(words in risk for words, risk in zip(named, found, strict=True))


@pytest.mark.parametrize("away", [RedisServer.killed, RedisServer.paused])
def test_requests_get_503_and_everything_recovers(server, redis, away):
    north, key = server.player(), {"Idempotency-Key": "draw"}
    path = north.create()
    game = north.wait_for_turn(path)
    draw = game["legal_moves"][0]

    with north.stream(f"{path}/stream?after={game['version']}") as stream:
        with away(redis):
            for request in (("POST", f"{path}/moves", draw, key), ("GET", "/v1/games")):
                assert_unavailable(north.request(*request))  # It does not wait for Redis.
            assert north.request("GET", "/healthz").status == 200
        play_on(north, path, draw, key)

        events = north.events(path, after=game["version"])
        assert [next(stream) for _ in events] == events
    assert [event["type"] for event in events[:2]] == ["card_drawn", "card_discarded"]
    assert "child_restarted" not in server.log.read_text()


def test_a_unix_socket_that_takes_no_more_connections_is_an_outage(tmp_path, monkeypatch):
    def time_out(*_):
        raise TimeoutError  # As under gevent, once a paused Redis's backlog is full.

    monkeypatch.setattr("socket.socket.connect", time_out)

    with pytest.raises(StoreUnavailable, match="Timeout connecting"):
        Store(f"unix://{tmp_path}/redis.sock")


def test_a_full_redis_refuses_writes_whole_and_serves_reads(server, redis):
    north, key = server.player(), {"Idempotency-Key": "draw"}
    path = north.create()
    game = north.wait_for_turn(path)
    draw = game["legal_moves"][0]
    bots = north.create(["bot:greedy", "bot:random"], rules={"deals": 15, "max_turns": 20})

    with redis.full():
        for request in [
            ("POST", f"{path}/moves", draw, key),
            ("POST", "/v1/games", {"seats": ["me", "open"]}),
            ("POST", "/v1/players", {"name": "south"}),
            ("GET", "/readyz"),
        ]:
            assert_unavailable(reply := north.request(*request))
            assert reply.json["detail"].startswith("Redis is full")
        assert north.get(path) == game
        for reader in (north, server.spectator()):
            for route in (f"{path}/events", "/v1/games", "/v1/leaderboard", "/v1/keys"):
                reader.get(route)
            with reader.stream(f"{path}/stream") as stream:
                assert next(stream)["seq"] == 1
        assert up_and_full(north) == (0, 1)

    play_on(north, path, draw, key)
    assert up_and_full(north) == (1, 0)
    north.wait_for_end(bots)
    with closing(Store(redis.url)) as store:
        assert all(check_log(list(store.log.entries(each))).ok for each in store.log.game_ids())


def test_in_a_full_redis_the_operator_bans_and_aborts_and_the_games_end(server, redis):
    north, south = server.player(), server.player("south")
    aborted, resigned, untouched = north.create(), north.create(["me", "open"]), north.create()
    south.post(f"{resigned}/join")
    cancelled, waiting = south.create(["me", "open"]), north.wait_for_turn(untouched)

    with redis.full():
        succeeds("admin", "abort", id_in(aborted), REDIS_URL=redis.url)
        assert "gave up 2 games" in succeeds("admin", "ban", south.id, REDIS_URL=redis.url)

        assert south.request("GET", "/v1/players/me").json["banned"]
        assert north.wait_for_end(aborted)["end_reason"] == "aborted"
        assert north.wait_for_end(resigned)["winners"] == [0]
        assert north.wait_for_end(cancelled)["end_reason"] == "cancelled"
        eventually(lambda: north.get("/v1/players/me/ratings", variant="rummy")["items"])
        assert verify(north.get(f"{aborted}/record"), north.get("/v1/keys")).ok
        assert north.get(untouched) == waiting
        assert south.id in succeeds("admin", "log", REDIS_URL=redis.url)


def test_an_operator_can_go_only_so_far_past_maxmemory(redis, monkeypatch):
    monkeypatch.setattr("rommi.server.operators_store.OVERDRAFT_BYTES", 1)

    with redis.full():
        assert "Redis is full" in refusal("admin", "invite", REDIS_URL=redis.url)
