import threading
from contextlib import ExitStack, closing

import pytest

from rommi.domain.store import Store, StoreUnavailable, keys
from rommi.domain.store.due import LEASE_MS
from rommi.workers.dispatcher import QUEUE_DEPTH, Dispatcher
from rommi.workers.fair_share import DueGame, FairShare
from rommi.workers.queues import open_queues
from tests.server import eventually

BOTS = "bot:greedy", "bot:random"


@pytest.fixture
def start_dispatcher(redis):
    """There is no worker. Returns the queues."""
    with ExitStack() as stack:

        def start():
            store, stop = stack.enter_context(closing(Store(redis.url))), threading.Event()
            stack.enter_context((opened := open_queues(redis.url))["people"].connection)
            (thread := threading.Thread(target=Dispatcher(store, opened).run, args=[stop])).start()
            stack.callback(thread.join)
            stack.callback(stop.set)
            return opened

        yield start


@pytest.fixture
def queues(start_dispatcher):
    return start_dispatcher()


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


@pytest.mark.parametrize(("lane", "seats"), [("bots", BOTS), ("people", ("me", "open"))])
def test_many_games_of_one_account_take_one_place_in_the_queue(
    start_dispatcher, create, skip_ahead, lane, seats
):
    """The games are found in the due sets, which hold only ids and times in every version."""
    crowd = {create(*seats, account="a" * 16) for _ in range(60)}
    skip_ahead(1)
    lone = create(*seats)
    skip_ahead(24 * 3600)

    queue = start_dispatcher()[lane]

    first, second = eventually(lambda: queued(queue))
    assert (first in crowd, second) == (True, lone)
    queue.pop_job_id()
    eventually(lambda: queue.count == 2)
    assert queued(queue)[1] in crowd - {first}


def test_two_dispatchers_queue_each_game_once(start_dispatcher, create, skip_ahead):
    skip_ahead(0)
    games = [create(*BOTS, account="a" * 16) for _ in range(40)]
    queue, _ = start_dispatcher()["bots"], start_dispatcher()

    job_ids = [eventually(lambda: queue.connection.lpop(queue.key)).decode() for _ in games]

    assert sorted(queue.fetch_job(each).args[0] for each in job_ids) == sorted(games)


def test_a_damaged_log_is_queued_like_any_other(start_dispatcher, redis, create):
    game_id = create(*BOTS)
    redis.call("SET", keys.log(game_id), "7:damaged")

    queue = start_dispatcher()["bots"]

    assert eventually(lambda: queued(queue)) == [game_id]


def test_accounts_take_turns_when_there_is_room_for_one_job():
    share, served = FairShare(), []
    for number, account in enumerate("aaaaaabbc"):
        share.add(DueGame(number, f"game {number}", account))

    while waiting := share.next_round(now=10, skipping=()):
        share.remove(waiting[0], was_served=True)
        share.forget_idle_accounts()
        served.append(waiting[0].account)

    assert "".join(served) == "abcabaaaa"


def test_a_subscriber_notices_a_redis_that_has_gone_silent(redis, idle_store, monkeypatch):
    monkeypatch.setattr("rommi.domain.store.notifications.QUIET_SECONDS", 0.01)
    hints = idle_store.notifications.subscribe_to_work()
    assert hints.receive(1) is None

    with redis.paused(), pytest.raises(StoreUnavailable):
        eventually(lambda: hints.receive(1))
    hints.close()
