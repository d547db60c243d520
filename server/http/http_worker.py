"""One API process: gunicorn's gevent worker, with what gunicorn has no hook for."""

import gc
from contextlib import suppress
from typing import Any

import gevent
import structlog
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from rommi.domain.game import Refusal

from .draining import Drain

# With far fewer, the garbage collector keeps scanning the requests in progress. With far more,
# refused requests pile up: an exception keeps each one, with its body, until a collection.
OBJECTS_BETWEEN_COLLECTIONS = 5000
WAIT_FOR_REQUEST_SECONDS = 0.1

logger = structlog.get_logger()


class HttpWorker(GeventWorker):
    def load_wsgi(self) -> None:
        # Imported here, after gevent has patched the process.
        from rommi.api.app import create_app
        from rommi.api.heartbeat import beat_for_ever

        from .wiring import api_services

        self._services = api_services(while_waiting=self._stay_alive)
        self.wsgi: Any = create_app(self._services)
        self._services.fair_share.start()
        heartbeat = gevent.spawn(beat_for_ever, self._services.store)
        # A draining process takes no new connection, so clocks must stop.
        self.drain = Drain(self, first=[heartbeat.kill, self._services.hub.drain])
        gc.freeze()  # Imported objects live for ever, so the collector can skip them.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        """Gunicorn has no limit on the time that a client takes to send a body or read a reply."""
        sock.settimeout(self._services.settings.slow_client_seconds)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            logger.info("slow_client_dropped")
            raise StopIteration from None  # This makes gunicorn close the connection.
        sock.settimeout(None)  # Between requests, gunicorn's keep-alive time applies.

    def handle_error(self, req: Any, client: Any, addr: Any, exc: Any) -> None:
        """Gunicorn's own answer is HTML, and its log line quotes the request."""
        from rommi.api.http.middleware import URL_TOO_LONG

        if isinstance(exc, errors.LimitRequestLine):
            refusal = Refusal("bad_request", URL_TOO_LONG)
        elif isinstance(exc, errors.LimitRequestHeaders):
            detail = "The request has too many headers, or one that is too long."
            refusal = Refusal("bad_request", detail)
        elif isinstance(exc, errors.ParseException):
            detail = f"The request is not valid HTTP ({type(exc).__name__})."
            refusal = Refusal("bad_request", detail)
        elif isinstance(exc, Exception):
            logger.error("request_failed", exc_info=exc)
            refusal = Refusal("internal_error", "The server failed on this request.")
        else:
            return  # The process is ending.
        # If the headers were not read, the origin is unknown, and only a setting of `*` allows it.
        self._refuse(client, refusal, dict(req.headers if req else ()).get("ORIGIN", "*"))

    def _refuse(self, client: Any, refusal: Refusal, origin: str = "*") -> None:
        """Answer a request that the application will not see."""
        from werkzeug.test import create_environ, run_wsgi_app

        from rommi.api.http.middleware import RequestMiddleware, refusing

        environ = create_environ(method="UNKNOWN", headers={"Origin": origin})
        app = RequestMiddleware(refusing(refusal), self._services)
        body, status, headers = run_wsgi_app(app, environ, buffered=True)
        headers["Connection"] = "close"
        if refusal.code == "busy":
            headers["Retry-After"] = "1"
        client.settimeout(WAIT_FOR_REQUEST_SECONDS)
        with suppress(OSError):
            client.recv(2**16)  # To close with a request unread would reset the connection.
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status}\r\n{headers}".encode() + b"".join(body))

    def _stay_alive(self) -> None:
        """Tell gunicorn that this worker is not stuck, and exit if it has been told to."""
        self.notify()
        if not self.alive:
            raise SystemExit
