"""Batches go straight to a node, past the cluster's client, which alone keeps the map of slots.

These stores send nothing else, so no heartbeat or sweep brings their map up to date.
"""

from contextlib import closing, suppress

import pytest

from rommi.domain.store import StoreUnavailable, keys
from rommi.domain.store.connection import Connection, Script
from tests.deployment import Cluster
from tests.server import eventually

KEY = keys.leases(0)


@pytest.fixture
def cluster(tmp_path):
    running = Cluster(tmp_path)
    try:
        yield running.start()
    finally:
        running.kill()


@pytest.fixture
def connection(cluster):
    with closing(Connection(cluster.url)) as opened:
        write(opened)
        yield opened


@pytest.fixture
def owner(cluster, connection):
    port = connection.client.get_node_from_key(KEY).port
    return next(each for each in cluster.masters if each.port == port)


def write(connection):
    connection.run(Script("can_write"), [KEY])


def forbid_the_clusters_client(connection):
    connection.client.execute_command = lambda *command: pytest.fail(f"not batched: {command}")


def test_a_slot_that_has_moved_is_followed_at_once(cluster, connection, owner):
    slot = owner.call("CLUSTER", "KEYSLOT", KEY)
    target = next(each for each in cluster.masters if each is not owner)
    for master in (target, owner):
        master.call("CLUSTER", "SETSLOT", slot, "NODE", target.id)
    target.call("SET", KEY, "moved")

    assert connection.read_all([("GET", KEY)]) == [b"moved"]

    forbid_the_clusters_client(connection)
    assert connection.read_all([("GET", KEY)]) == [b"moved"]


def test_a_dead_masters_successor_is_found(cluster, connection, owner):
    replica = cluster.add_replica(owner)
    owner.kill()
    replica.call("CLUSTER", "FAILOVER", "TAKEOVER")

    def has_written():
        with suppress(StoreUnavailable):
            write(connection)
            return True

    eventually(has_written)

    forbid_the_clusters_client(connection)
    write(connection)


def test_a_frozen_master_costs_one_timeout_and_gets_batches_again_when_it_wakes(connection, owner):
    forbid_the_clusters_client(connection)
    with owner.paused(), pytest.raises(StoreUnavailable):
        write(connection)

    del connection.client.execute_command
    write(connection)

    forbid_the_clusters_client(connection)
    write(connection)
