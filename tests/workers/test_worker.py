import os
import signal
import threading
import time

import pytest
from redis import Redis
from rq.suspension import resume, suspend
from structlog.testing import capture_logs

from rommi.workers.outage import Outage
from rommi.workers.queues import open_queues
from rommi.workers.worker import report_readiness, work
from tests.server import eventually


@pytest.fixture
def queue(redis):
    with (opened := open_queues(redis.url)["bots"]).connection:
        yield opened


def test_a_job_that_hangs_is_interrupted_and_its_duplicate_is_skipped(
    queue, idle_store, new_job, create, skip_ahead, monkeypatch
):
    skip_ahead(0)
    hanging, next_in_line = (create("bot:greedy", "bot:random") for _ in range(2))
    stop, append = threading.Event(), idle_store.log.append
    version = idle_store.log.version(next_in_line)

    def append_or_hang(change, *others):
        if change.after.id == hanging:
            time.sleep(60)
        stop.set()
        return append(change, *others)

    monkeypatch.setattr(idle_store.log, "append", append_or_hang)
    for game_id, seconds in [(hanging, 1), (hanging, 1), (next_in_line, 60)]:
        queue.enqueue("advance", game_id, job_timeout=seconds)
    with capture_logs() as lines:
        work([queue], {"advance": new_job()}, stop)

    assert [line["game"] for line in lines if line["event"] == "job_failed"] == [hanging]
    assert idle_store.log.version(next_in_line) > version


def test_a_job_runs_only_a_listed_function_and_leaves_nothing_behind(queue, tmp_path):
    stop = threading.Event()
    unlisted = queue.enqueue("os.mkdir", str(tmp_path / "made"))
    queue.enqueue("stop")

    with capture_logs() as lines:
        work([queue], {"stop": stop.set}, stop)

    assert not (tmp_path / "made").exists()
    assert [(line["event"], line["job"]) for line in lines] == [("job_failed", unlisted.id)]
    assert queue.connection.keys("rq:job:*") == []


def test_a_worker_whose_queue_refuses_it_is_not_ready(queue, redis, idle_store, monkeypatch):
    stop, outage = threading.Event(), Outage("queue")
    monkeypatch.setattr(stop, "wait", lambda _: stop.set())  # One round of each loop.
    redis.call("ACL", "SETUSER", "default", "-hset")

    work([queue], {}, stop, outage)

    for missing in (["worker", "dispatcher"], ["dispatcher"]):
        stop.clear()
        report_readiness(idle_store, queue.connection, outage, stop)
        assert idle_store.heartbeats.missing_roles() == missing
        outage.end()


def test_a_suspended_worker_is_not_ready_and_stops_by_itself(start_server):
    server = start_server()
    north = server.player()
    with Redis.from_url(server.redis_url) as client:
        suspend(client)
        eventually(lambda: not server.is_ready())
        path = north.create(["bot:greedy"] * 2, rules={"deals": 1})
        eventually(lambda: client.llen("rq:queue:rommi-bots") == 1)
        assert "No worker" in north.request("GET", "/readyz").json["detail"]

        resume(client)
        north.wait_for_end(path)

        suspend(client)
        (worker,) = server.children("rommi.cli worker")
        os.kill(worker, signal.SIGTERM)
        restart = eventually(
            lambda: [line for line in server.log_lines() if line["event"] == "child_restarted"]
        )
    assert [(line["child"], line["status"]) for line in restart] == [("worker", 0)]
    assert [line for line in server.log_lines() if line["event"] == "library"] == []
