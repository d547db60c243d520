"""`rommi worker`: bot turns, scoring, clocks and ratings."""

import threading
from contextlib import suppress
from pathlib import Path

import click

from rommi.domain.store import StoreUnavailable

from ..server.data_folder import DataFolder
from ..server.options import data_option
from ..server.supervisor import stop_on_signal
from ..server.wiring import connect_queues, start_part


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
    from rommi.workers.dispatcher import Dispatcher
    from rommi.workers.jobs.advance import Jobs
    from rommi.workers.worker import work

    settings, store = start_part("worker")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    key = settings.signing_key or DataFolder(data).signing_key()
    with suppress(StoreUnavailable):  # It is published again before each use.
        store.server.publish_key(key.key_id, key.public_key)
    stop = stop_on_signal()
    if dispatcher:
        threading.Thread(target=Dispatcher(store, queues).run, args=[stop], daemon=True).start()
    work(store, Jobs(store, key), queues, stop)
