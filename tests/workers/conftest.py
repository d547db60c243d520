import time
from contextlib import closing

import pytest

from rommi.domain.audit import SigningKey
from rommi.domain.game import variant_named
from rommi.domain.game.commands import CreateGame
from rommi.domain.game.events import Player
from rommi.domain.services.write_path import WritePath
from rommi.domain.store import Store, keys
from rommi.workers.jobs.advance import Advance
from tests.deployment import RedisServer


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, appendonly="no") as running:
        yield running


@pytest.fixture
def idle_store(redis):
    """A store on which no worker runs but the test's own."""
    with closing(Store(redis.url)) as opened:
        yield opened


@pytest.fixture
def new_job(idle_store):
    """Makes the `advance` job of one more worker."""
    key = SigningKey.generate()
    return lambda: Advance(idle_store, key)


@pytest.fixture
def create(idle_store):
    """Makes a game, of a new account unless one is named, and returns its id."""

    def create(*seats, account=None, **rules):
        variant, north = variant_named("rummy", rules), Player(account or keys.new_id(), "north")
        command = CreateGame(keys.new_id(), variant, seats, bytes(32), north)
        return WritePath(idle_store).create(command).game.id

    return create


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves this process's time of day on by some seconds, and stops it there."""

    def skip(seconds):
        moment = time.time_ns() + seconds * 10**9
        monkeypatch.setattr(time, "time_ns", lambda: moment)

    return skip
