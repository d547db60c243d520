"""An API process that turns clients away before it runs out of files."""

from contextlib import suppress
from typing import Any

import gevent
import structlog

from rommi.domain.game import Refusal

from .http_worker import HttpWorker

TURNED_AWAY_AT_ONCE = 64
WAIT_FOR_REQUEST_SECONDS = 0.1


class CappedWorker(HttpWorker):
    """At its own limit gunicorn stops accepting, which leaves new clients with no answer."""

    _connections = 0

    def run(self) -> None:
        hub: Any = gevent.get_hub()
        hub.print_exception = _log_crash
        super().run()

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        if self._connections >= self.worker_connections - TURNED_AWAY_AT_ONCE:
            self._turn_away(client)
            return
        self._connections += 1
        try:
            super().handle(listener, client, addr)
        finally:
            self._connections -= 1

    def _turn_away(self, client: Any) -> None:
        client.settimeout(WAIT_FOR_REQUEST_SECONDS)
        with suppress(OSError):
            client.recv(2**16)  # To close with a request unread would reset the connection.
        detail = "The server has all the connections that it can hold."
        self._refuse(client, Refusal("busy", detail))


def _log_crash(context: object, kind: object, error: BaseException, trace: object) -> None:
    """Gevent would print a traceback among the JSON lines."""
    structlog.get_logger().error("crashed", exc_info=error)
