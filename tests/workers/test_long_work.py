"""Signing, packing and replaying a long game is done apart from the jobs that people wait for."""

import os
import signal
import threading
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from rommi.domain.audit import check_log, verify
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, keys
from rommi.domain.store.due import LEASE_MS, LONG
from rommi.workers.jobs import advance, advance_long
from rommi.workers.jobs.advance import Advance
from rommi.workers.jobs.advance_long import AdvanceLong
from tests.deployment import Cluster
from tests.long_games import KEY, store_live
from tests.server import eventually

DEALS = 9


@pytest.fixture
def game_id(idle_store):
    return store_live(idle_store, DEALS)


def lanes_due(store):
    return [lane for lane, _ in store.due.earliest()]


def test_the_end_of_a_long_game_is_left_to_the_long_job(idle_store, new_job, game_id):
    version = idle_store.log.version(game_id)

    new_job()(game_id)
    assert (idle_store.log.version(game_id), lanes_due(idle_store)) == (version, [LONG])
    AdvanceLong(idle_store, KEY)(game_id)

    report = check_log(list(idle_store.log.entries(game_id)), idle_store.public_keys.all())
    assert (report.ok, report.signed_by) == (True, KEY.key_id)
    assert idle_store.log.is_packed(game_id)
    assert lanes_due(idle_store) == []


def test_a_long_replay_is_left_to_the_long_job_once(idle_store, new_job, monkeypatch):
    monkeypatch.setattr("rommi.workers.jobs.planning.SLICE_SECONDS", 0)
    game_id = store_live(idle_store, DEALS, steps_left=10)
    idle_store.connection.call("DEL", keys.snapshot(game_id), keys.checkpoints(game_id))

    new_job()(game_id)
    assert lanes_due(idle_store) == [LONG]
    AdvanceLong(idle_store, KEY)(game_id)
    version = idle_store.log.version(game_id)
    new_job()(game_id)

    assert lanes_due(idle_store) == ["bots"]
    assert idle_store.log.version(game_id) > version


def test_a_long_job_keeps_its_game_past_a_lease(
    idle_store, new_job, game_id, skip_ahead, monkeypatch
):
    steps, go_on = [], threading.Event()
    monkeypatch.setattr(advance_long, "RENEW_SECONDS", 0.01)
    monkeypatch.setattr(advance, "AFTER_GAME", [lambda *_: (steps.append(1), go_on.wait())])
    (first := threading.Thread(target=AdvanceLong(idle_store, KEY), args=[game_id])).start()
    try:
        eventually(lambda: steps)
        skip_ahead(LEASE_MS // 1000 - 1)
        eventually(lambda: list(idle_store.due.earliest().values()) == [now() + LEASE_MS])
        skip_ahead(LEASE_MS // 1000 - 1)

        assert not idle_store.due.lease(LONG, game_id, now())
        AdvanceLong(idle_store, KEY)(game_id)
    finally:
        go_on.set()
        first.join()

    assert (steps, lanes_due(idle_store)) == ([1], [])


def test_a_game_that_kills_its_long_job_is_tried_less_and_less_often(
    idle_store, new_job, game_id, skip_ahead
):
    new_job()(game_id)
    for failures in (1, 2, 3):
        assert idle_store.due.claim(game_id, "killed", now()) == "held"
        skip_ahead(60)
        with capture_logs() as lines:
            AdvanceLong(idle_store, KEY)(game_id)
        assert [(line["event"], line["failures"]) for line in lines] == [("job_lost", failures)]
    skip_ahead(60)

    AdvanceLong(idle_store, KEY)(game_id)

    assert lanes_due(idle_store) == []


def test_a_long_game_is_ended_on_a_cluster(tmp_path, request):
    request.addfinalizer((cluster := Cluster(tmp_path, appendonly="no")).kill)
    with closing(Store(cluster.start().url)) as store:
        Advance(store, KEY)(game_id := store_live(store, DEALS))
        assert list(store.due.due_by(LONG, now(), 8)) == [game_id]
        assert store.due.lease(LONG, game_id, now())

        AdvanceLong(store, KEY)(game_id)

        assert GameCache(store).load(game_id).status == "finished"
        assert (store.log.is_packed(game_id), lanes_due(store)) == (True, [])


def store_unplayed(server, store):
    """The dispatcher waits meanwhile, or the worker would make moves of its own in the game."""
    (dispatcher,) = server.children("cli dispatcher")
    os.kill(dispatcher, signal.SIGSTOP)
    game_id = store_live(store, DEALS)
    os.kill(dispatcher, signal.SIGCONT)
    return f"/v1/games/{game_id}"


def test_a_servers_only_worker_plays_on_while_its_long_jobs_stand_still(start_server):
    server = start_server(FROZEN_SECONDS=600)
    north = server.player()
    with closing(Store(server.redis_url)) as store:
        first = store_unplayed(server, store)
        north.wait_for_end(first)
        eventually(lambda: not store.due.earliest())
        (child,) = server.children("worker_children")
        os.kill(child, signal.SIGSTOP)
        second = store_unplayed(server, store)
        eventually(lambda: lanes_due(store) == [LONG])

    assert north.play_out(north.create(rules={"deals": 1, "max_turns": 8}))["status"] == "finished"
    assert north.get(second)["status"] == "active"
    os.kill(child, signal.SIGKILL)
    north.wait_for_end(second)
    assert verify(north.get(f"{second}/record"), north.get("/v1/keys")).ok
    assert server.stop() == 0
    assert server.children("worker_children") == []
