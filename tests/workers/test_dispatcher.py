import threading

import pytest

from rommi.domain.store import StoreUnavailable
from rommi.domain.store.due import LEASE_MS
from rommi.workers.dispatcher import QUEUE_DEPTH, Dispatcher
from rommi.workers.queues import open_queues
from tests.server import eventually


@pytest.fixture
def queues(redis, idle_store):
    """With a dispatcher, and no worker."""
    opened, stop = open_queues(redis.url), threading.Event()
    thread = threading.Thread(target=Dispatcher(idle_store, opened).run, args=[stop])
    thread.start()
    yield opened
    stop.set()
    thread.join()
    opened["people"].connection.close()


def queued(queue):
    return [job.args[0] for job in queue.jobs]


def test_a_lost_job_is_made_again_when_its_lease_is_over(queues, create, skip_ahead):
    skip_ahead(0)
    game_id = create("bot:greedy", "bot:random")
    assert eventually(lambda: queued(queues["bots"])) == [game_id]
    queues["bots"].empty()

    skip_ahead(LEASE_MS // 1000)

    assert eventually(lambda: queued(queues["bots"])) == [game_id]


def test_tables_of_bots_do_not_fill_the_queue_of_people(queues, create, skip_ahead):
    skip_ahead(0)
    for _ in range(2 * QUEUE_DEPTH["bots"]):
        create("bot:greedy", "bot:random")
    waiting = create("me", "open")
    eventually(lambda: queues["bots"].count == QUEUE_DEPTH["bots"])
    assert queued(queues["people"]) == []

    skip_ahead(24 * 3600)

    assert eventually(lambda: queued(queues["people"])) == [waiting]
    assert queues["bots"].count == QUEUE_DEPTH["bots"]


def test_a_subscriber_notices_a_redis_that_has_gone_silent(redis, idle_store, monkeypatch):
    monkeypatch.setattr("rommi.domain.store.notifications.QUIET_SECONDS", 0.01)
    hints = idle_store.notifications.subscribe_to_work()
    assert hints.receive(1) == []

    with redis.paused(), pytest.raises(StoreUnavailable):
        eventually(lambda: hints.receive(1))
    hints.close()
