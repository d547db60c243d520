"""A server whose Redis address, shared by the store and the queue, moves to a new master."""

import pytest

from tests.deployment import ReplicatedRedis
from tests.server import eventually


@pytest.fixture
def redis(tmp_path):
    with ReplicatedRedis(tmp_path) as running:
        yield running


def planned_failover(redis):
    redis.swap_roles()


def old_master_replicates_nothing(redis):
    """Reads and subscriptions that stayed with it would never see another move."""
    redis.swap_roles()
    redis.master.call("ACL", "SETUSER", "default", "-psync", "-sync")
    redis.master.call("CLIENT", "KILL", "TYPE", "replica")


def old_master_is_cut_off(redis):
    """It still calls itself a master, and refuses writes for want of a replica."""
    redis.master.call("CONFIG SET", "min-replicas-to-write", 1)
    eventually(lambda: offset(redis.replica) == offset(redis.master))
    redis.replica.call("REPLICAOF", "NO", "ONE")
    redis.master, redis.replica = redis.replica, redis.master


def offset(node):
    return node.call("INFO")["master_repl_offset"]


def subscribers(node):
    return sum("P" in client["flags"] for client in node.call("CLIENT LIST"))


@pytest.mark.parametrize(
    "demote", [planned_failover, old_master_replicates_nothing, old_master_is_cut_off]
)
def test_every_connection_follows_the_address(redis, start_server, demote):
    server = start_server(REDIS_URL=redis.url, RATE_LIMIT="on")
    north, key = server.player(), {"Idempotency-Key": "draw"}
    path = north.create()
    game = north.wait_for_turn(path)

    def draw():
        return north.request("POST", f"{path}/moves", game["legal_moves"][0], key).status

    with north.stream(f"{path}/stream?after={game['version']}") as stream:
        eventually(lambda: subscribers(redis.master) == 2)  # The API and the dispatcher.
        demote(redis)
        assert draw() == 503
        redis.move_address()

        eventually(lambda: draw() == 200)
        north.move(path, north.get(path)["legal_moves"][-1])
        north.wait_for_turn(path)  # The bot has answered, so the queue has followed too.

        events = north.events(path, after=game["version"])
        assert [next(stream) for _ in events] == events
        eventually(lambda: (subscribers(redis.master), subscribers(redis.replica)) == (2, 0))
    assert server.player("south").get("/v1/players/me")["name"] == "south"
    assert [line for line in server.log_lines() if line["level"] == "error"] == []
    assert "child_restarted" not in server.log.read_text()
