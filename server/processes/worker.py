"""A worker: it takes the fast queues itself, and keeps a child for each slow one."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import structlog

from rommi.domain.store import StoreUnavailable
from rommi.workers.dispatcher import Dispatcher
from rommi.workers.jobs import job_functions
from rommi.workers.queues import FAST_QUEUES
from rommi.workers.worker import report_readiness, work

from ..connections import connect_queues
from ..data.data_folder import DataFolder
from ..startup import start_part
from .slow_jobs import keep_children
from .supervisor import stop_on_signal


def run_worker(data: Path, *, with_dispatcher: bool) -> None:
    settings, store = start_part("worker")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    key = settings.signing_key or DataFolder(data).signing_key()
    with suppress(StoreUnavailable):  # It is published again before each use.
        store.public_keys.publish(key.key_id, key.public_key)
    stop, fast = stop_on_signal(), [queues[name] for name in FAST_QUEUES]
    if with_dispatcher:
        _in_thread(Dispatcher(store, queues).run, stop)
    _in_thread(report_readiness, store, fast[0].connection, stop)
    keeper = _in_thread(keep_children, store, queues, key, settings, stop)
    structlog.get_logger().info("worker_started")
    work(fast, job_functions(store, key, settings.api.webhook_hosts), stop)
    keeper.join()


def _in_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=function, args=arguments, daemon=True)).start()
    return thread
