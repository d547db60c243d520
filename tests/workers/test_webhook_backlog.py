"""From an append to a delivery, one step at a time, on one Redis and on a cluster."""

import threading
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from rommi.domain.game import variant_named
from rommi.domain.game.commands import CreateGame
from rommi.domain.game.events import Player
from rommi.domain.game.notices import Notice
from rommi.domain.services.write_path import WritePath, now
from rommi.domain.store import Store, keys
from rommi.domain.store.outbox import Message
from rommi.domain.store.webhooks import MAX_WAITING
from rommi.domain.webhook_hosts import WebhookHosts
from rommi.workers.jobs import deliver
from rommi.workers.queues import WEBHOOKS, open_queues
from rommi.workers.webhooks.relay import WebhookRelay
from tests.deployment import Cluster
from tests.receiver import Receiver
from tests.server import eventually


class Steps:
    def __init__(self, store, queue, receiver):
        store.log.fills_outbox = True
        self.store, self.queue, self.receiver = store, queue, receiver
        self.dispatcher = WebhookRelay(store, queue)
        self.job = deliver.Deliver(store, WebhookHosts.parse("127.0.0.1"))

    def player(self, url=None):
        self.store.players.register(player := Player(keys.new_id(), "south"), now())
        self.store.webhooks.set(player.id, url or self.receiver.url, now())
        return player

    def invite(self, player_id, game_id=None):
        seats, north = ("me", f"player:{player_id}"), Player(keys.new_id(), "north")
        command = CreateGame(
            game_id or keys.new_id(), variant_named("gin", {}), seats, bytes(32), north
        )
        return WritePath(self.store).create(command).game.id

    def jobs(self):
        """Dispatch, and take the arguments of the jobs off the queue."""
        self.dispatcher.relay()
        self.dispatcher.dispatch()
        jobs = [job.args for job in self.queue.jobs]
        self.queue.connection.delete(self.queue.key)
        return jobs

    def run(self):
        """Returns how many calls the receiver has had in all."""
        for job in self.jobs():
            self.job.deliver(*job)
        return len(self.receiver.calls)


@pytest.fixture
def steps(idle_store, redis):
    with (queue := open_queues(redis.url)[WEBHOOKS]).connection, Receiver() as receiver:
        yield Steps(idle_store, queue, receiver)


def test_a_notice_outlasts_a_lost_job_and_a_dead_worker(steps, skip_ahead):
    steps.invite(steps.player().id)
    (lost,) = steps.jobs()
    assert steps.jobs() == [], "the player is leased"

    skip_ahead(6)
    (dying,) = steps.jobs()
    assert steps.store.webhooks.take(*dying, now())
    steps.job.deliver(*lost)
    assert steps.run() == 0, "a job that comes late sends nothing"

    skip_ahead(26)
    assert steps.run() == 1
    skip_ahead(1000)
    assert steps.jobs() == []


def test_a_dispatcher_that_dies_half_way_neither_loses_nor_doubles_a_notice(steps):
    steps.invite(steps.player().id)

    steps.store.webhooks.add(steps.store.outbox.oldest(1), now())

    assert steps.run() == 1
    assert steps.store.outbox.oldest(1) == []


def test_retries_back_off_to_ten_minutes_and_end_after_a_day(steps, skip_ahead):
    webhooks, player, pauses = steps.store.webhooks, steps.player(), []
    steps.receiver.answers["/"] = [500] * 99
    skip_ahead(0)
    steps.invite(player.id)
    for attempt in range(1, 13):
        assert steps.run() == attempt
        steps.invite(player.id)
        assert steps.run() == attempt, "a new notice does not hurry the next attempt"
        pauses.append((webhooks.waiting(player.id).due_at - now()) / 1000)
        skip_ahead(int(pauses[-1]) + 1)

    longest = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]
    assert all(0.79 * most <= pause <= most for pause, most in zip(pauses, longest, strict=True))
    skip_ahead(24 * 3600)
    assert (steps.run(), webhooks.waiting(player.id)) == (12, (0, None))


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [("60", 60), ("{in_an_hour}", 3600), ("9" * 400, 24 * 3600), ("0", 1), ("-5", 1), ("soon", 1)],
    ids=lambda value: str(value)[:12],
)
def test_retry_after_is_heeded(steps, retry_after, seconds):
    value = retry_after.format(in_an_hour=formatdate(time.time() + 3600, usegmt=True))
    answer = f"HTTP/1.1 429 Slow Down\r\nRetry-After: {value}\r\n\r\n".encode()
    steps.receiver.answers["/"] = [lambda stream: stream.write(answer)]
    steps.invite((player := steps.player()).id)
    before = now()

    assert steps.run() == 1

    due_at = steps.store.webhooks.waiting(player.id).due_at
    assert before + 790 * seconds <= due_at <= now() + 1000 * seconds


def test_a_new_url_ends_a_long_back_off_and_gets_what_was_waiting(steps, skip_ahead):
    webhooks, player = steps.store.webhooks, steps.player()
    steps.invite(player.id)
    delivery = webhooks.take(*steps.jobs()[0], now())
    webhooks.settle(delivery, delivery.webhook, now() + 600_000, delivered=False)

    webhooks.set(player.id, f"{steps.receiver.url}/new", now())
    skip_ahead(26)

    assert (steps.run(), steps.receiver.calls[0].path) == (1, "/new")


def test_410_from_an_old_url_leaves_the_new_one_on(steps):
    webhooks, player = steps.store.webhooks, steps.player()

    def replaced_meanwhile(stream):
        webhooks.set(player.id, f"{steps.receiver.url}/new", now())
        stream.write(b"HTTP/1.1 410 Gone\r\n\r\n")

    steps.receiver.answers["/"] = [replaced_meanwhile]
    steps.invite(player.id)

    assert steps.run() == 1
    assert (webhooks.of(player.id).gone, webhooks.waiting(player.id).notices) == (False, 1)


@pytest.mark.parametrize("was_queued", [False, True])
@pytest.mark.parametrize("how", ["banned", "deleted", "removed"])
def test_nothing_is_sent_or_kept_after_a_ban_or_a_deletion(steps, how, was_queued):
    store, player = steps.store, steps.player()
    steps.invite(player.id)
    if was_queued:
        steps.dispatcher.relay()

    {
        "banned": lambda: store.players.update(player.id, status="banned"),
        "deleted": lambda: store.players.delete(player.id),
        "removed": lambda: store.webhooks.remove(player.id),
    }[how]()

    assert steps.run() == 0
    for name in ("notices:*", "webhooks", "outbox"):
        assert list(store.connection.scan(f"rommi:*:{name}")) == []


def test_the_list_of_hosts_is_checked_again_at_delivery(steps):
    with Receiver() as listed:
        steps.job = deliver.Deliver(steps.store, WebhookHosts.parse(listed.host))
        unlisted = steps.player()
        for player in (unlisted, steps.player(listed.url)):
            steps.invite(player.id)

        assert (steps.run(), len(listed.calls)) == (0, 1)
    assert "not listed" in steps.store.webhooks.of(unlisted.id).error


def test_one_receiver_cannot_take_every_thread(steps, monkeypatch):
    monkeypatch.setattr(deliver, "MAX_AT_ONCE", 3)
    monkeypatch.setattr(deliver, "MAX_PER_RECEIVER", 2)
    monkeypatch.setattr("rommi.workers.webhooks.request.TIMEOUT_SECONDS", 60)
    job = deliver.Deliver(steps.store, WebhookHosts.parse("127.0.0.1"))
    with Receiver() as slow:
        slow.answers["/"] = [slow.hang] * 5
        for url in [slow.url] * 5 + [steps.receiver.url]:
            steps.invite(steps.player(url).id)
            job(*steps.jobs()[0])

        eventually(lambda: (len(steps.receiver.calls), len(slow.calls)) == (1, 2))
    eventually(lambda: all("_run" not in each.name for each in threading.enumerate()))


def test_only_the_newest_notices_wait(steps):
    store, player, game_id = steps.store, steps.player(), keys.new_id()
    many = [Message(now(), player.id, Notice("your_turn", game_id, n)) for n in range(10_000)]
    members = [word for each in many for word in (0, each.to_text())]
    store.connection.call("ZADD", keys.outbox(keys.partition_of(game_id)), *members)

    steps.invite(player.id, game_id)
    store.webhooks.add(many[: MAX_WAITING + 5], now())

    assert store.outbox.oldest(20_000)[:-1] == many[1:]
    assert store.webhooks.waiting(player.id).notices == MAX_WAITING
    assert (
        store.webhooks.take(player.id, store.webhooks.lease(player.id, now()), now()).message
        == many[5]
    )


def test_it_works_on_a_cluster(steps, tmp_path):
    cluster = Cluster(tmp_path / "cluster", appendonly="no")
    try:
        with closing(Store(cluster.start().url)) as store:
            steps = Steps(store, steps.queue, steps.receiver)
            for player in [steps.player() for _ in range(4)] * 3:
                steps.invite(player.id)

            eventually(lambda: steps.run() == 12)
    finally:
        cluster.kill()
