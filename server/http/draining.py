"""Ends an API process that has been told to stop, once it has answered its requests.

Gunicorn alone would wait out its whole timeout for streams and for idle connections.
"""

from collections.abc import Callable, Sequence

import gevent
from gunicorn.workers.base import Worker

POLL_SECONDS = 0.1
# Gunicorn accepts connections for up to a second more, and a request may be on its way.
GRACE_SECONDS = 1.25


class Drain:
    def __init__(self, worker: Worker, first: Sequence[Callable[[], object]]) -> None:
        self._requests = 0
        gevent.spawn(self._run, worker, first)

    def begin_request(self) -> None:
        self._requests += 1

    def end_request(self) -> None:
        self._requests -= 1

    def _run(self, worker: Worker, first: Sequence[Callable[[], object]]) -> None:
        while worker.alive:
            gevent.sleep(POLL_SECONDS)
        for step in first:
            step()
        gevent.sleep(GRACE_SECONDS)
        while self._requests:
            gevent.sleep(POLL_SECONDS)
        raise SystemExit
