"""A worker: it takes the fast queues itself, and keeps a child for each slow one."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import structlog

from rommi.domain.store import StoreUnavailable
from rommi.workers.dispatcher import Dispatcher
from rommi.workers.game_closer import GameCloser
from rommi.workers.jobs import job_functions
from rommi.workers.outage import Outage
from rommi.workers.queues import FAST_QUEUES
from rommi.workers.worker import report_readiness, work

from ..connections import connect, connect_queues
from ..data.data_folder import DataFolder
from ..startup import start_part
from .supervisor import stop_on_signal
from .worker_children import keep_children


def run_worker(data: Path, *, with_dispatcher: bool) -> None:
    settings, store = start_part("worker")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    key = settings.signing_key or DataFolder(data).signing_key()
    with suppress(StoreUnavailable):  # It is published again before each use.
        store.public_keys.publish(key.key_id, key.public_key)
    closers_store, outage = connect(str(settings.redis_url)), Outage("queue")
    closers_store.log.fills_outbox = store.log.fills_outbox
    stop, fast = stop_on_signal(), [queues[name] for name in FAST_QUEUES]
    limits = settings.api.limits.games
    if with_dispatcher:
        _in_thread(Dispatcher(store, queues).run, stop)
    _in_thread(GameCloser(closers_store, key, limits).run, stop)
    _in_thread(report_readiness, store, fast[0].connection, outage, stop)
    keeper = _in_thread(keep_children, store, queues, key, settings, stop)
    structlog.get_logger().info("worker_started")
    work(fast, job_functions(store, key, settings.api.webhook_hosts, limits), stop, outage)
    keeper.join()


def _in_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=function, args=arguments, daemon=True)).start()
    return thread
