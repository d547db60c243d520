"""`rommi dispatcher`: from due games to jobs."""

import click

from ..server.supervisor import stop_on_signal
from ..server.wiring import connect_queues, start_part


@click.command()
def dispatcher() -> None:
    """Run a dispatcher alone, for workers started with --no-dispatcher."""
    from rommi.workers.dispatcher import Dispatcher

    stop = stop_on_signal()
    settings, store = start_part("dispatcher")
    Dispatcher(store, connect_queues(settings.queue_url or str(settings.redis_url))).run(stop)
