"""On a cluster, a script fails if its keys are in different slots."""

from rommi.domain.store import keys
from tests.archiving import archive_all, archived
from tests.deployment import Cluster
from tests.fixtures.release import FIRST
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, succeeds

GIN = FIRST.facts["games"]["gin"]


def test_games_move_from_every_master_and_come_back_in_a_rebuild(tmp_path, request):
    request.addfinalizer((cluster := Cluster(tmp_path / "cluster")).kill)
    urls = {"REDIS_URL": cluster.start().url, "ARCHIVE_URL": f"sqlite:///{tmp_path}/archive"}
    succeeds("restore", FIRST.backup, "--data", tmp_path, **urls)
    with Stopped(tmp_path, *urls.values()) as location:
        before, store = all_replies(location, {}), location.store
        finished = {each for each in store.log.game_ids() if store.log.is_packed(each)}
        assert len({cluster_node_of(location, each) for each in finished}) == 3

        archive_all(location)
        store.reviews.put(GIN, b"{}")
        archive_all(location)

        assert (archived(location), store.archiving.pending()) == (finished, 0)
        assert (store.reviews.get(GIN), store.reviews.unarchived(GIN)) == (b"{}", None)
        location.delete(*map(keys.log, finished), "rommi:*:list:*")
        succeeds("rebuild", "--data", tmp_path, **urls)
        assert archived(location) == finished
        assert all_replies(location, {}) == before


def cluster_node_of(location, game_id):
    return location.redis.get_node_from_key(keys.log(game_id)).name
