"""The job of a game that waits for its review. If it dies, the game is soon due again.

A review depends on the log alone, so one that raises an error has failed, and is not repeated
until somebody asks again. An outage is never a failure.

Reviews run side by side, and an account has one in hand at a time. So a short review shares the
processor with one of each other account, and waits for none of them to end.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import msgspec
import structlog
from rq import Queue
from rq.queue import EnqueueData

from rommi.domain.game.events import Entry, GameEnded
from rommi.domain.pacing import pause_hook
from rommi.domain.review import review
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.reviews import MAX_EVENTS

from ..queues import JOB_LIFE_SECONDS

AT_ONCE = 8  # In one worker. Each holds a log in memory.
LEASE_MS = 5000
RENEW_SECONDS = RETRY_SECONDS = 1
MAX_TRIES = 5  # That end with the death of their process.
MAX_CPU_SECONDS = 15 * 60

FAULT = "The reviewer met a fault of its own in this game."
TOO_SLOW = f"It took more than {MAX_CPU_SECONDS // 60} minutes of work."
KILLED = f"Its worker was stopped {MAX_TRIES} times before it was done."

logger = structlog.get_logger()


def queue_reviews(store: Store, queue: Queue) -> None:
    """Queue a game of each account that has none in hand. One whose job is lost is still due."""
    moment = now()
    # This takes in the leases, even of a worker whose clock is ahead, but not what has failed.
    if not (requests := store.reviews.due_by(moment + 2 * LEASE_MS)):
        return
    queued = queue.get_job_ids()
    in_hand = [each for each in requests if each.due_at > moment or _job_id(each.game) in queued]
    served = {account for each in in_hand for account in each.accounts}
    jobs: list[EnqueueData] = []
    for game, _, accounts in requests:
        if not accounts <= served and len(queued) + len(jobs) < AT_ONCE:
            served |= accounts
            job_id = _job_id(game)
            jobs.append(Queue.prepare_data("review", [game], job_id=job_id, ttl=JOB_LIFE_SECONDS))
    queue.enqueue_many(jobs)


def _job_id(game_id: str) -> str:
    return f"review-{game_id}"


class Review:
    def __init__(self, store: Store) -> None:
        self._log, self._reviews = store.log, store.reviews
        self._places = threading.Semaphore(AT_ONCE)

    def __call__(self, game_id: str) -> None:
        """Start the review in a thread, so that the worker can take its next job."""
        self._places.acquire()
        threading.Thread(target=self._run, args=[game_id], name=_job_id(game_id)).start()

    def _run(self, game_id: str) -> None:
        try:
            if self._reviews.lease(game_id, now(), now() + LEASE_MS):
                self._review_under_lease(game_id)
                self._reviews.settle(game_id)
        except StoreUnavailable as error:
            logger.warning("store_unavailable", game=game_id, reason=str(error))
        except Exception as error:
            logger.error("job_failed", job=_job_id(game_id), exc_info=error)
        finally:
            self._places.release()

    def _review_under_lease(self, game_id: str) -> None:
        with ThreadPoolExecutor(1) as thread:
            reviewed = thread.submit(self._review, game_id)
            while wait([reviewed], RENEW_SECONDS).not_done:
                with suppress(StoreUnavailable):
                    self._reviews.put_off(game_id, now() + LEASE_MS)
        reviewed.result()

    def _review(self, game_id: str) -> None:
        try:
            if not self._reviews.get(game_id) and (log := self._finished_log(game_id)):
                self._try(game_id, log)
        except StoreUnavailable:
            raise
        except Exception as error:
            logger.error("job_failed", job=_job_id(game_id), exc_info=error)
            why = str(error) if isinstance(error, _GivenUp) else FAULT
            _outlast_outage(lambda: self._reviews.put_failure(game_id, why))

    def _finished_log(self, game_id: str) -> list[Entry] | None:
        """A failover can take the end of a game back."""
        log = list(self._log.entries(game_id, up_to=MAX_EVENTS))
        has_ended = any(isinstance(last.event, GameEnded) for last in log[-1:])
        return log if has_ended or len(log) == MAX_EVENTS else None

    def _try(self, game_id: str, log: list[Entry]) -> None:
        if self._reviews.count_try(game_id) > MAX_TRIES:
            raise _GivenUp(KILLED)
        pause_hook.set(_stop_if_too_slow)  # For this thread, which makes only this review.
        made = msgspec.json.encode(review(log))
        _outlast_outage(lambda: self._reviews.put(game_id, made))
        logger.info("game_reviewed", game=game_id, events=len(log))


class _GivenUp(Exception):
    """Its message is for the players."""


def _stop_if_too_slow() -> None:
    if time.thread_time() > MAX_CPU_SECONDS:
        raise _GivenUp(TOO_SLOW)


def _outlast_outage(write: Callable[[], None]) -> None:
    """A try whose end was not stored would count as one that killed its worker."""
    while True:
        with suppress(StoreUnavailable):
            return write()
        time.sleep(RETRY_SECONDS)
