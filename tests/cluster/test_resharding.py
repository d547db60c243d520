"""The two ways to move a slot to another master, with a game in it."""

from contextlib import closing

import pytest

from rommi.domain.audit import verify
from rommi.domain.store import Store, StoreUnavailable, keys
from tests.deployment import Cluster, RedisServer
from tests.server import Server, eventually


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        yield running.start()
    finally:
        running.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory, cluster):
    folder = tmp_path_factory.mktemp("resharding")
    with RedisServer(folder / "queue") as queue:
        running = Server(folder, REDIS_URL=cluster.url, QUEUE_URL=queue.url, RATE_LIMIT="on")
        try:
            yield running.start()
        finally:
            running.kill()
    assert [line for line in running.log_lines() if line["level"] == "error"] == []


def slot_and_masters(cluster, path):
    """The game's slot, the master that has it, and another."""
    slot = cluster.masters[0].call("CLUSTER", "KEYSLOT", keys.log(path.rpartition("/")[2]))
    by_keys = sorted(cluster.masters, key=lambda each: count_keys(each, slot), reverse=True)
    return slot, *by_keys[:2]


def count_keys(master, slot):
    return master.call("CLUSTER", "COUNTKEYSINSLOT", slot)


def assert_verifies(north, path):
    north.wait_for_end(path)
    assert verify(north.get(f"{path}/record"), north.get("/v1/keys")).ok


def test_play_goes_on_during_an_atomic_migration(cluster, server):
    if b"cluster|migration" not in cluster.masters[0].call("COMMAND LIST"):
        pytest.skip("atomic slot migration needs Redis 8.4")
    north = server.player()
    path = north.create(rules={"deals": 100, "max_turns": 20})
    slot, source, target = slot_and_masters(cluster, path)
    source.call("CONFIG SET", "rdb-key-save-delay", 100_000)  # Microseconds, to make it last.

    def moved_after_a_move():
        north.move(path, north.wait_for_turn(path)["legal_moves"][0])
        assert north.get("/v1/games", player="me")["items"]
        return count_keys(source, slot) == 0

    target.call("CLUSTER", "MIGRATION", "IMPORT", slot, slot)
    eventually(moved_after_a_move)

    north.move(path, {"type": "resign"})
    assert_verifies(north, path)


def test_a_key_by_key_migration_pauses_the_slots_games_and_loses_nothing(cluster, server):
    north, key = server.player(), {"Idempotency-Key": "draw"}
    path = north.create(rules={"deals": 1, "max_turns": 4})
    game = north.wait_for_turn(path)
    slot, source, target = slot_and_masters(cluster, path)

    def draw():
        return north.request("POST", f"{path}/moves", game["legal_moves"][0], key)

    target.call("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
    source.call("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
    assert draw().code == "store_unavailable"
    with closing(Store(cluster.url)) as store, pytest.raises(StoreUnavailable):
        store.availability.beat("api")  # So the clocks take it for an outage.
    while batch := source.call("CLUSTER", "GETKEYSINSLOT", slot, 3):
        source.call("MIGRATE", "127.0.0.1", target.port, "", 0, 60_000, "KEYS", *batch)
        assert draw().code == "store_unavailable"
    for master in (target, source):
        master.call("CLUSTER", "SETSLOT", slot, "NODE", target.id)

    assert draw().status == 200
    assert [each["type"] for each in north.events(path, after=game["version"])] == ["card_drawn"]
    north.play_out(path)
    assert_verifies(north, path)
