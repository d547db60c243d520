"""Turns due games into jobs, as soon as they are due and no faster than workers take them.

An account, which is a game's creator, has one job waiting in a queue at a time. So a game waits
for one job of each other account, however many games those have. A game with no creator counts as
an account of its own, and so do all the games of a tournament together.
"""

import threading
import time
from collections.abc import Mapping
from contextlib import closing
from functools import lru_cache

import structlog
from redis.exceptions import RedisError
from rq import Queue
from rq.queue import EnqueueData

from rommi.domain.game.events import Fixture, GameCreated
from rommi.domain.services.write_path import now
from rommi.domain.store import ArchiveUnavailable, Store, StoreUnavailable, keys
from rommi.domain.store.due import BOTS, LANES, LONG, PEOPLE
from rommi.domain.store.notifications import Subscription
from rommi.domain.store.outside_variants import OutsideVariants
from rommi.domain.tournament.events import TournamentCreated

from .fair_share import DueGame, FairShare
from .jobs.review import queue_reviews
from .outage import RETRY_SECONDS, Outage
from .queues import JOB_LIFE_SECONDS, REVIEWS, WEBHOOKS
from .webhooks.relay import WebhookRelay

SWEEP_SECONDS = 1
GAMES_PER_SWEEP = 128  # Of each partition and lane.
ACCOUNTS_CACHED = 2**15
MAX_WAIT_MS = 25

JOBS = {PEOPLE: "advance", BOTS: "advance", LONG: "advance_long"}
# A job that waited longer than its lease would be queued again, so queues are kept short.
QUEUE_DEPTH = {PEOPLE: 128, BOTS: 16, LONG: 1}

logger = structlog.get_logger()


class Dispatcher:
    def __init__(self, store: Store, queues: Mapping[str, Queue]) -> None:
        self._store = store
        self._queues = queues
        self._shares = {lane: FairShare() for lane in LANES}
        self._progressed_at = dict.fromkeys(LANES, 0)
        self._account_of = lru_cache(ACCOUNTS_CACHED)(self._read_account)
        self._outage = Outage("store")
        self._outside = OutsideVariants(store.connection)

    def run(self, stop: threading.Event) -> None:
        if self._store.log.fills_outbox:
            webhooks = WebhookRelay(self._store, self._queues[WEBHOOKS])
            threading.Thread(target=webhooks.run, args=[stop], daemon=True).start()
        logger.info("dispatcher_started")
        while not stop.is_set():
            try:
                with closing(self._store.notifications.subscribe_to_work()) as subscription:
                    while not stop.is_set():
                        self._sweep()
                        self._follow(subscription)
                        self._outage.end()
            except (StoreUnavailable, RedisError) as error:
                self._outage.note(error)
                stop.wait(RETRY_SECONDS)
            except Exception as error:  # As a worker's thread, nothing else would restart it.
                logger.error("dispatcher_failed", exc_info=error)
                stop.wait(1)

    def _sweep(self) -> None:
        """Read all that is due before the next sweep: notifications can be lost."""
        self._store.heartbeats.beat("dispatcher")
        self._outside.take_stock(now())
        until = now() + SWEEP_SECONDS * 1000
        for lane, share in self._shares.items():
            for game_id, due_at in self._store.due.due_by(lane, until, GAMES_PER_SWEEP).items():
                self._add(lane, due_at, game_id)
            share.forget_idle_accounts()
        queue_reviews(self._store, self._queues[REVIEWS])

    def _follow(self, subscription: Subscription) -> None:
        """Queue games and take in notifications until it is time for the next sweep."""
        ends_at = time.monotonic() + SWEEP_SECONDS  # The time of day can be set back.
        while time.monotonic() < ends_at:
            waits = [(at - now()) / 1000 for lane in LANES if (at := self._dispatch(lane))]
            seconds = max(min([ends_at - time.monotonic(), *waits]), 0)
            while work := subscription.receive_work(seconds):
                self._add(*work)
                seconds = 0
                if time.monotonic() >= ends_at:
                    return

    def _add(self, lane: str, due_at: int, game_id: str) -> None:
        self._shares[lane].add(DueGame(due_at, game_id, self._account_of(game_id)))

    def _dispatch(self, lane: str) -> int | None:
        """Queue a game of each account that has none queued. Returns when to come back."""
        moment, queue, share = now(), self._queues[lane], self._shares[lane]
        if (earliest := share.earliest()) is None or earliest > moment:
            return earliest
        queued = [job_id.partition("-")[0] for job_id in queue.get_job_ids()]
        room, leased = max(QUEUE_DEPTH[lane] - len(queued), 0), []
        for game in share.next_round(moment, skipping=set(queued))[:room]:
            if is_leased := self._store.due.lease(lane, game.game_id, moment):
                leased.append(game)
            share.remove(game, was_served=is_leased)
            self._progressed_at[lane] = moment
        if leased:
            queue.enqueue_many([_job(lane, game) for game in leased])
        # Nothing says when a worker takes a job, so look often while jobs are quick.
        wait = min(1 + max(moment - self._progressed_at[lane], 0) // 2, MAX_WAIT_MS)
        return (earliest := share.earliest()) and max(earliest, moment + wait)

    def _read_account(self, game_id: str) -> str:
        try:
            created = next(self._store.log.entries(game_id, up_to=1)).event
        except ArchiveUnavailable:  # It has just ended and moved, and needs no job.
            created = None
        except StoreUnavailable:
            raise
        except Exception:  # The log is gone or damaged, which its job will deal with.
            created = None
        match created:
            case GameCreated(creator=str(account)) | GameCreated(fixture=Fixture(account)):
                return account
            case TournamentCreated(organiser=account):
                return account
        return game_id


def _job(lane: str, game: DueGame) -> EnqueueData:
    """Its id starts with the account, so the queue's list of ids shows who has a job waiting."""
    job_id = f"{game.account}-{keys.new_id()}"
    return Queue.prepare_data(JOBS[lane], [game.game_id], job_id=job_id, ttl=JOB_LIFE_SECONDS)
