"""Data that is newer than the server, and an outside Redis that is older than it was."""

import threading
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from rommi.domain.store import Store, keys
from rommi.domain.store.data_version import DATA_VERSION, INDEX_VERSION
from rommi.domain.user_error import UserError
from rommi.server.connections import connect
from rommi.server.data import outside_redis
from rommi.server.data.data_folder import DataFolder
from rommi.server.data.outside_redis import OutsideRedis
from tests.deployment import RedisServer
from tests.fixtures.stopped import Stopped, refusal
from tests.server import Server, eventually, rommi

LATER = "A later version of Rommi has used this data"


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as running:
        yield running


def test_a_newer_data_folder_is_refused(tmp_path):
    with Stopped(tmp_path) as location:
        location.redis.set(keys.DATA_VERSION, DATA_VERSION + 1)

    done = rommi("serve", "--port", 0, "--data", tmp_path, "--salvage")

    assert (done.returncode, done.stderr.count("\n"), LATER in done.stderr) == (1, 1, True)
    assert LATER in refusal("rebuild", "--data", tmp_path)


@pytest.mark.parametrize(
    ("key", "version"), [(keys.DATA_VERSION, DATA_VERSION), (keys.INDEX_VERSION, INDEX_VERSION)]
)
def test_a_part_notes_its_version_and_refuses_a_redis_with_a_later_one(redis, key, version):
    connect(redis.url).close()
    assert int(redis.call("GET", keys.DATA_VERSION)) == DATA_VERSION

    redis.call("SET", key, version + 1)

    with pytest.raises(UserError, match=LATER):
        connect(redis.url)
    assert LATER in refusal("admin", "invite", REDIS_URL=redis.url)
    assert int(redis.call("GET", key)) == version + 1


def test_an_outside_redis_may_lose_its_last_moments_and_no_more(redis, tmp_path, monkeypatch):
    monkeypatch.setattr(outside_redis, "STEP_SECONDS", 0.01)
    server, stop = Server(tmp_path, REDIS_URL=redis.url), threading.Event()
    (folder := DataFolder(server.data)).create()
    outside = OutsideRedis(redis.url, folder)
    with closing(Store(redis.url)) as store:
        (follower := threading.Thread(target=outside.follow, args=[stop], daemon=True)).start()
        eventually(lambda: store.data_version.mark() > 3)
        stop.set()
        follower.join()

        redis.call("DECR", keys.MARK)
        outside.check(store, salvage=False)

        redis.call("DECR", keys.MARK)
        with capture_logs() as lines:
            outside.follow(stop)
        assert [line["event"] for line in lines] == ["data_missing"]

        done = rommi("serve", "--port", 0, "--data", server.data, REDIS_URL=redis.url)
        assert (done.returncode, "is an older copy" in done.stderr) == (1, True)

        redis.call("FLUSHALL")
        server.command.append("--salvage")
        try:
            assert server.start().logged("data_salvaged")
            eventually(store.data_version.mark)
        finally:
            server.kill()
        outside.check(store, salvage=False)
