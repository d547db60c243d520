import threading
import time

from structlog.testing import capture_logs

from rommi.workers.queues import enqueue, open_queues
from rommi.workers.worker import work


def test_a_job_that_hangs_is_interrupted_and_its_duplicate_is_skipped(
    redis, idle_store, new_jobs, create, skip_ahead, monkeypatch
):
    skip_ahead(0)
    hanging, next_in_line = (create("bot:greedy", "bot:random") for _ in range(2))
    queues, stop, append = open_queues(redis.url), threading.Event(), idle_store.log.append
    version = idle_store.log.version(next_in_line)

    def append_or_hang(change, receipt):
        if change.after.id == hanging:
            time.sleep(60)
        stop.set()
        return append(change, receipt)

    monkeypatch.setattr(idle_store.log, "append", append_or_hang)
    monkeypatch.setattr("rommi.workers.worker.JOB_TIMEOUT_SECONDS", 2)
    enqueue(queues["bots"], [hanging, hanging, next_in_line])
    with capture_logs() as lines, queues["bots"].connection:
        work(idle_store, new_jobs(), queues, stop)

    assert [line["game"] for line in lines if line["event"] == "job_failed"] == [hanging]
    assert idle_store.log.version(next_in_line) > version
