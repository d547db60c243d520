"""Reads write nothing to disk, and go on while Redis refuses writes."""

import re
import time
from contextlib import closing

import pytest

from rommi.domain.game.events import Player
from rommi.domain.store import Store, StoreUnavailable, heartbeats, keys
from rommi.domain.store.rate_limits import Rate
from rommi.domain.store.tokens import Terms
from tests.client import Client
from tests.deployment import Api, RedisServer
from tests.server import eventually


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("reads")) as running:
        yield running


@pytest.fixture(scope="module")
def api(tmp_path_factory, redis):
    running = Api(tmp_path_factory.mktemp("api") / "log", REDIS_URL=redis.url, RATE_LIMIT="on")
    try:
        eventually(running.start().is_up)
        yield running
    finally:
        running.kill()


@pytest.fixture
def store(redis):
    with closing(Store(redis.url)) as opened:
        yield opened


def test_reads_and_heartbeats_write_nothing_now_or_later(redis, api, store):
    north = Client(api.url).sign_up("north")
    (aof,) = redis.folder.glob("appendonlydir/*.incr.aof")
    size = aof.stat().st_size

    for _ in range(20):
        north.get("/v1/players/me")
        Client(api.url).get("/v1/games")
        store.heartbeats.beat("worker")
        time.sleep(0.02)  # Long enough for each bucket to be full again.

    written = set(re.findall(r"rommi:\S+", aof.read_bytes()[size:].decode()))
    assert written <= {keys.API_BEATS, keys.OUTAGES}  # Stored now and then, for the clocks.
    assert redis.call("INFO")["db0"]["expires"] == 0, "Redis writes each expiry to disk"


def test_full_buckets_are_forgotten(redis, store):
    def buckets():
        return sum(redis.call("ZCARD", key) for key in redis.call("KEYS", "*:allowances"))

    for number in range(500):
        store.rate_limits.spend(f"address {number}", "requests", Rate(1000, 1))
        time.sleep(0.001)

    assert 0 < buckets() < 50


def test_a_role_is_missing_once_its_heartbeat_is_old(store, monkeypatch):
    monkeypatch.setattr(heartbeats, "HEARTBEAT_LASTS_MS", 60_000)
    store.heartbeats.beat("worker")
    assert store.heartbeats.missing_roles() == ["dispatcher"]

    monkeypatch.setattr(heartbeats, "HEARTBEAT_LASTS_MS", 10)
    time.sleep(0.02)
    assert store.heartbeats.missing_roles() == ["worker", "dispatcher"]


@pytest.mark.parametrize("refusing", ["short_of_replicas", "read_only", "full"])
def test_reads_go_on_while_writes_are_refused(redis, api, refusing):
    north = Client(api.url).sign_up("north")
    path = north.create(["me", "open"])
    game, impostor = north.get(path), Client(api.url, f"rommi_{north.id}_{'0' * 48}")

    with getattr(redis, refusing)():
        assert north.request("POST", f"{path}/leave").code == "store_unavailable"
        assert north.get(path) == game
        assert north.get("/v1/players/me")["name"] == "north"
        assert impostor.request("GET", path).code == "unauthorized"
        for reader in (north, Client(api.url)):
            for route in (f"{path}/events", "/v1/games", "/v1/leaderboard", "/v1/keys"):
                reader.get(route)
            with reader.stream(f"{path}/stream") as stream:
                assert next(stream)["seq"] == 1

    north.post(f"{path}/leave")


@pytest.mark.parametrize("refusing", ["short_of_replicas", "read_only", "full"])
def test_a_redis_that_refuses_writes_is_not_writable(redis, store, refusing):
    with getattr(redis, refusing)(), pytest.raises(StoreUnavailable):
        store.heartbeats.check_writable()

    store.heartbeats.check_writable()


def test_expiry_and_the_single_use_of_a_code_hold_while_redis_is_read_only(redis, store):
    store.players.register(player := Player(keys.new_id(), "north"), 0)
    recovered = store.tokens.redeem(store.tokens.offer_recovery_code(player.id, 0), Terms(0, "a"))
    reader = store.tokens.add(player.id, Terms(0, "b", ("read",)))
    expired = store.tokens.add(player.id, Terms(0, "c", expires_at=1))

    with redis.read_only():
        assert store.tokens.authenticate(reader.secret).terms.scopes == ("read",)
        assert store.tokens.authenticate(expired.secret) is None
        with pytest.raises(StoreUnavailable):
            store.tokens.authenticate(recovered.secret)


def test_a_new_token_waits_until_the_old_one_can_be_retired(redis, store):
    old = store.players.register(player := Player(keys.new_id(), "north"), 0)
    new = store.tokens.offer_replacement(player.id, player.id)

    with redis.read_only():
        assert store.tokens.authenticate(old).player == player
        with pytest.raises(StoreUnavailable):
            store.tokens.authenticate(new)

    assert store.tokens.authenticate(new).player == player
    assert store.tokens.authenticate(old) is None
