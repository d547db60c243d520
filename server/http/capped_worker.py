"""An API process that turns clients away before it runs out of files."""

from contextlib import suppress
from typing import Any

import gevent
import structlog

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
        from werkzeug.test import create_environ, run_wsgi_app

        from rommi.api.http.middleware import RequestMiddleware, refusing
        from rommi.domain.game import Refusal

        refusal = Refusal("busy", "The server has all the connections that it can hold.")
        app = RequestMiddleware(refusing(refusal), self._services)
        environ = create_environ(method="UNKNOWN", headers={"Origin": "*"})
        body, status, headers = run_wsgi_app(app, environ, buffered=True)
        headers.update({"Connection": "close", "Retry-After": "1"})
        client.settimeout(WAIT_FOR_REQUEST_SECONDS)
        with suppress(OSError):
            client.recv(2**16)  # To close with a request unread would reset the connection.
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status}\r\n{headers}".encode() + b"".join(body))


def _log_crash(context: object, kind: object, error: BaseException, trace: object) -> None:
    """Gevent would print a traceback among the JSON lines."""
    structlog.get_logger().error("crashed", exc_info=error)
