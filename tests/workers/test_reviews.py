import json

import pytest

from rommi.domain.services.write_path import now
from rommi.workers.jobs import review as job
from rommi.workers.queues import open_queues


@pytest.fixture
def queue(redis):
    with (opened := open_queues(redis.url)["reviews"]).connection:
        yield opened


@pytest.fixture
def ask(idle_store, create, new_job):
    """Plays a game of bots, asks for its review, and returns its id."""

    def ask(deals=1):
        game_id, advance = create("bot:greedy", "bot:greedy", deals=deals), new_job()
        while not idle_store.log.is_packed(game_id):
            advance(game_id)
        idle_store.reviews.request(game_id, idle_store.log.version(game_id), now())
        return game_id

    return ask


def queued(store, queue):
    job.queue_reviews(store, queue)
    return [each.args[0] for each in queue.jobs]


def test_a_lost_job_is_queued_again_and_a_short_game_goes_first(idle_store, queue, ask):
    long, short = ask(deals=4), ask()
    assert queued(idle_store, queue) == queued(idle_store, queue) == [short, long]
    queue.empty()
    assert queued(idle_store, queue) == [short, long]

    job.Review(idle_store)(short)
    queue.empty()

    assert queued(idle_store, queue) == [long]


@pytest.mark.parametrize(("failure", "seconds"), [(SystemExit, 15), (ValueError, 300)])
def test_a_job_that_dies_or_fails_comes_again(
    idle_store, queue, ask, skip_ahead, monkeypatch, failure, seconds
):
    def fail(log):
        raise failure

    game_id = ask()
    with monkeypatch.context() as patched, pytest.raises(failure):
        patched.setattr(job, "review", fail)
        job.Review(idle_store)(game_id)
    job.Review(idle_store)(game_id)
    assert (queued(idle_store, queue), idle_store.reviews.get(game_id)) == ([], None)

    skip_ahead(seconds)

    assert queued(idle_store, queue) == [game_id]
    job.Review(idle_store)(game_id)
    assert json.loads(idle_store.reviews.get(game_id))["complete"]


def test_of_a_very_long_game_only_the_start_is_reviewed(idle_store, ask, monkeypatch):
    monkeypatch.setattr(job, "MAX_EVENTS", 20)

    job.Review(idle_store)(game_id := ask())

    review = json.loads(idle_store.reviews.get(game_id))
    assert not review["complete"]
    assert 10 < review["decisions"][-1]["seq"] <= 20


def test_a_game_whose_end_was_taken_back_gets_no_review(idle_store, create):
    idle_store.reviews.request(game_id := create("me", "bot:greedy"), 5, now())

    job.Review(idle_store)(game_id)

    assert (idle_store.reviews.get(game_id), idle_store.reviews.is_pending(game_id)) == (
        None,
        False,
    )
