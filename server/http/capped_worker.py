"""An API process that turns clients away before it runs out of files."""

from typing import Any

import gevent
import structlog

from rommi.domain.game import Refusal

from .http_worker import HttpWorker

TURNED_AWAY_AT_ONCE = 64


class CappedWorker(HttpWorker):
    """At its own limit gunicorn stops accepting, which leaves new clients with no answer."""

    _connections = 0

    def run(self) -> None:
        hub: Any = gevent.get_hub()
        hub.print_exception = _log_crash
        super().run()

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        if self._connections >= self.worker_connections - TURNED_AWAY_AT_ONCE:
            detail = "The server has all the connections that it can hold."
            self._refuse(client, Refusal("busy", detail))
            return
        self._connections += 1
        try:
            super().handle(listener, client, addr)
        finally:
            self._connections -= 1


def _log_crash(context: object, kind: object, error: BaseException, trace: object) -> None:
    """Gevent would print a traceback among the JSON lines."""
    if not isinstance(error, SystemExit):  # That is how gunicorn answers Ctrl-C.
        structlog.get_logger().error("crashed", exc_info=error)
