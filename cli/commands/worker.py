"""`rommi worker`: bot turns, scoring, clocks and ratings."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
import structlog

from rommi.domain.store import StoreUnavailable
from rommi.server.data.data_folder import DataFolder
from rommi.server.processes.supervisor import stop_on_signal
from rommi.server.wiring import connect_queues, start_part

from ..options.server import data_option


@click.command()
@data_option
@click.option(
    "--dispatcher/--no-dispatcher",
    default=True,
    help="Whether to run a dispatcher too. A deployment needs one at least; more do no harm.",
)
def worker(data: Path, dispatcher: bool) -> None:
    """Run one worker, on the Redis at ROMMI_REDIS_URL.

    It signs records with ROMMI_SIGNING_KEY, or else with the key in the data folder.
    """
    from rommi.server.processes.slow_jobs import keep_children
    from rommi.workers.dispatcher import Dispatcher
    from rommi.workers.jobs import job_functions
    from rommi.workers.queues import FAST_QUEUES
    from rommi.workers.worker import report_readiness, work

    settings, store = start_part("worker")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    key = settings.signing_key or DataFolder(data).signing_key()
    with suppress(StoreUnavailable):  # It is published again before each use.
        store.server.publish_key(key.key_id, key.public_key)
    stop, fast = stop_on_signal(), [queues[name] for name in FAST_QUEUES]
    if dispatcher:
        _in_thread(Dispatcher(store, queues).run, stop)
    _in_thread(report_readiness, store, fast[0].connection, stop)
    keeper = _in_thread(keep_children, store, queues, key, settings, stop)
    structlog.get_logger().info("worker_started")
    work(fast, job_functions(store, key, settings.api.webhook_hosts), stop)
    keeper.join()


def _in_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=function, args=arguments, daemon=True)).start()
    return thread
