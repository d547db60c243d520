import json
import threading
from itertools import count

import pytest

from rommi.domain.services.write_path import now
from rommi.domain.store import StoreUnavailable
from rommi.workers.jobs import review as job
from rommi.workers.queues import open_queues
from tests.server import TIMEOUT_SECONDS, eventually


@pytest.fixture
def queue(redis):
    with (opened := open_queues(redis.url)["reviews"]).connection:
        yield opened


@pytest.fixture
def ask(idle_store, create, new_job):
    """Plays a game of bots, asks for its review, and returns its id."""

    def ask(account="ada"):
        game_id, advance = create("bot:greedy", "bot:greedy", deals=1), new_job()
        while not idle_store.log.is_packed(game_id):
            advance(game_id)
        idle_store.reviews.request(game_id, account, idle_store.log.version(game_id), now())
        return game_id

    return ask


def queued(store, queue):
    job.queue_reviews(store, queue)
    return [each.args[0] for each in queue.jobs]


def wait_for_job(game_id):
    for thread in threading.enumerate():
        if thread.name == f"review-{game_id}":
            thread.join()


def work(store, game_id):
    job.Review(store)(game_id)
    wait_for_job(game_id)


def test_accounts_take_turns_and_a_lost_job_is_queued_again(idle_store, queue):
    for number in range(50):
        idle_store.reviews.request(f"many{number}", "hog", 100 + number, now())
    idle_store.reviews.request("longer", "ada", 900, now())
    idle_store.reviews.request("many49", "ben", 149, now())
    turns = ["many0", "many49", "longer"]

    assert queued(idle_store, queue) == queued(idle_store, queue) == turns
    queue.empty()
    assert queued(idle_store, queue) == turns

    queue.empty()
    for game_id in turns:
        idle_store.reviews.settle(game_id)
    assert queued(idle_store, queue) == ["many1"]


def test_a_short_review_does_not_wait_for_the_end_of_another_accounts(
    idle_store, queue, ask, monkeypatch
):
    def review(log):
        assert log[0].event.game != long or may_end.wait(TIMEOUT_SECONDS)
        return real(log)

    real, may_end, worker = job.review, threading.Event(), job.Review(idle_store)
    monkeypatch.setattr(job, "review", review)
    worker(long := ask("hog"))
    first_lease_end = now() + job.LEASE_MS + 500
    eventually(lambda: not idle_store.reviews.due_by(first_lease_end))  # It has been renewed.
    second, short = ask("hog"), ask("ada")

    assert queued(idle_store, queue) == [short]
    queue.empty()
    worker(short)
    wait_for_job(short)
    assert idle_store.reviews.get(short) and not idle_store.reviews.get(long)

    may_end.set()
    wait_for_job(long)
    assert queued(idle_store, queue) == [second]


def test_the_review_of_a_killed_worker_comes_again(idle_store, queue, ask, skip_ahead):
    idle_store.reviews.lease(game_id := ask(), now(), now() + job.LEASE_MS)
    work(idle_store, game_id)
    assert (queued(idle_store, queue), idle_store.reviews.get(game_id)) == ([], None)

    skip_ahead(job.LEASE_MS // 1000)

    assert queued(idle_store, queue) == [game_id]


def test_a_review_that_fails_is_tried_again_only_when_somebody_asks(
    idle_store, queue, ask, skip_ahead, monkeypatch
):
    game_id, reviews = ask(), idle_store.reviews
    with monkeypatch.context() as patched:
        patched.setattr(job, "review", lambda log: 1 / 0)
        work(idle_store, game_id)
    skip_ahead(3600)
    assert (queued(idle_store, queue), reviews.failure(game_id)) == ([], job.FAULT)

    reviews.request(game_id, "ada", 50, now())
    work(idle_store, game_id)

    assert json.loads(reviews.get(game_id))["complete"]
    assert reviews.failure(game_id) is None


def test_a_review_that_takes_too_long_fails(idle_store, ask, monkeypatch):
    monkeypatch.setattr(job, "MAX_CPU_SECONDS", 0)

    work(idle_store, game_id := ask())

    assert idle_store.reviews.failure(game_id) == job.TOO_SLOW


def test_a_review_that_keeps_killing_its_worker_fails_and_can_be_asked_for_again(idle_store, ask):
    game_id, reviews = ask(), idle_store.reviews
    for _ in range(job.MAX_TRIES):
        reviews.count_try(game_id)

    work(idle_store, game_id)
    assert (reviews.failure(game_id), reviews.is_pending(game_id)) == (job.KILLED, False)

    reviews.request(game_id, "ada", 50, now())
    work(idle_store, game_id)
    assert reviews.get(game_id)


@pytest.mark.parametrize(("part", "method"), [("log", "entries"), ("reviews", "put")])
def test_outages_are_no_failure(idle_store, ask, skip_ahead, monkeypatch, part, method):
    def flaky(*args, **options):
        if next(calls) < 2 * job.MAX_TRIES:
            raise StoreUnavailable
        return real(*args, **options)

    game_id, calls, real = ask(), count(), getattr(getattr(idle_store, part), method)
    monkeypatch.setattr(getattr(idle_store, part), method, flaky)
    monkeypatch.setattr(job, "RETRY_SECONDS", 0)

    for _ in range(2 * job.MAX_TRIES + 1):
        work(idle_store, game_id)
        assert idle_store.reviews.failure(game_id) is None
        skip_ahead(job.LEASE_MS // 1000)

    assert idle_store.reviews.get(game_id)


def test_of_a_very_long_game_only_the_start_is_reviewed(idle_store, ask, monkeypatch):
    monkeypatch.setattr(job, "MAX_EVENTS", 20)

    work(idle_store, game_id := ask())

    review = json.loads(idle_store.reviews.get(game_id))
    assert not review["complete"]
    assert 10 < review["decisions"][-1]["seq"] <= 20


def test_a_game_whose_end_was_taken_back_gets_no_review(idle_store, create):
    idle_store.reviews.request(game_id := create("me", "bot:greedy"), "ada", 5, now())

    work(idle_store, game_id)

    assert (idle_store.reviews.get(game_id), idle_store.reviews.is_pending(game_id)) == (
        None,
        False,
    )
