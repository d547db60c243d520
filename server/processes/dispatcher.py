"""A dispatcher with no worker."""

from rommi.workers.dispatcher import Dispatcher

from ..connections import connect_queues
from ..startup import start_part
from .supervisor import stop_on_signal


def run_dispatcher() -> None:
    settings, store = start_part("dispatcher")
    queues = connect_queues(settings.queue_url or str(settings.redis_url))
    Dispatcher(store, queues).run(stop_on_signal())
