from contextlib import closing, suppress

from rommi.domain.store import Store, StoreUnavailable, keys
from tests.deployment import Cluster
from tests.server import eventually


def test_a_process_that_only_subscribes_finds_a_failed_masters_successor(tmp_path, monkeypatch):
    """A dispatcher sends no other command until it has subscribed."""
    monkeypatch.setattr("random.sample", lambda channels, count: channels)
    cluster = Cluster(tmp_path)
    try:
        with closing(Store(cluster.start().url)) as store:
            port = store.connection.client.get_node_from_key(keys.work_channel(0)).port
            (master,) = (each for each in cluster.masters if each.port == port)
            replica = cluster.add_replica(master)
            master.kill()
            replica.call("CLUSTER", "FAILOVER", "TAKEOVER")

            def subscribed():
                with suppress(StoreUnavailable):
                    return store.notifications.subscribe_to_work()

            with closing(eventually(subscribed)) as hints:
                replica.call("PUBLISH", keys.work_channel(7), "people 1000 a_game")
                assert eventually(lambda: hints.receive_work(1)) == ("people", 1000, "a_game")
    finally:
        cluster.kill()
