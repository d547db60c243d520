"""`rommi dispatcher`: from due games to jobs."""

import click

from rommi.server.processes.supervisor import stop_on_signal
from rommi.server.wiring import connect_queues, start_part


@click.command()
def dispatcher() -> None:
    """Run a dispatcher alone, for workers that have none."""
    from rommi.workers.dispatcher import Dispatcher

    settings, store = start_part("dispatcher")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    Dispatcher(store, queues).run(stop_on_signal())
