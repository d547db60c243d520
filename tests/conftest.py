from contextlib import closing

import pytest

from rommi.domain.store import Store
from tests.fixtures.stopped import Stopped
from tests.server import Server


def pytest_collection_modifyitems(items):
    """The shortest files go last, so that no worker is left alone with a long one."""
    items.sort(key=lambda item: item.nodeid.startswith("tests/domain/"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that do it no harm. Its limits are off."""
    running = Server(tmp_path_factory.mktemp("server"), HEARTBEAT_SECONDS=1)
    try:
        yield running.start()
    finally:
        running.kill()
    assert [line for line in running.log_lines() if line["level"] == "error"] == []


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a server of the test's own, with settings such as `RATE_LIMIT="on"`."""
    servers = []

    def start(folder=None, **settings):
        servers.append(Server(folder or tmp_path_factory.mktemp("server"), **settings))
        return servers[-1].start()

    yield start
    for each in servers:
        each.kill()


@pytest.fixture(scope="session")
def store(server):
    """The store of the shared server."""
    with closing(Store(server.redis_url)) as opened:
        yield opened


@pytest.fixture(scope="module")
def _stopped_for_module(tmp_path_factory):
    with Stopped(tmp_path_factory.mktemp("stopped")) as opened:
        yield opened


@pytest.fixture
def stopped(_stopped_for_module):
    """An empty store with no server. The tests of a module share its Redis."""
    _stopped_for_module.redis.flushall()
    return _stopped_for_module


@pytest.fixture
def north(server):
    return server.player("north")


@pytest.fixture
def south(server):
    return server.player("south")


@pytest.fixture
def spectator(server):
    return server.spectator()
