"""One API process: gunicorn's gevent worker, with draining and RFC 9457 errors added."""

import gc
import socket
from contextlib import suppress
from typing import Any

import gevent
import structlog
from gunicorn.http import RequestParser, errors, message
from gunicorn.workers.ggevent import GeventWorker

from .gateway import Exchange
from .plain_request import read_request

# Gunicorn refuses a long URL before it has read the Origin header, and allows 8,190 bytes at most.
# With this limit such a request gets as far as the middleware, whose refusal a browser can read.
REQUEST_LINE_BYTES = 64 * 1024
IDLE_GRACE_SECONDS = 0.25
# With far fewer, the garbage collector keeps scanning the requests in progress. With far more,
# refused requests pile up: an exception keeps each one, with its body, until a collection.
OBJECTS_BETWEEN_COLLECTIONS = 5000

logger = structlog.get_logger()


class HttpWorker(GeventWorker):
    def load_wsgi(self) -> None:
        # Imported here, after gevent has patched the process.
        from rommi.api.app import create_app
        from rommi.api.heartbeat import beat_for_ever

        from .services import api_services

        message.MAX_REQUEST_LINE = REQUEST_LINE_BYTES  # type: ignore[misc]
        self.cfg.set("limit_request_line", REQUEST_LINE_BYTES)
        RequestParser.mesg_class = staticmethod(read_request)  # type: ignore[assignment]
        self._idle: set[socket.socket] = set()
        self._services = api_services(while_waiting=self._stay_alive)
        self.wsgi: Any = create_app(self._services)
        self._heartbeat = gevent.spawn(beat_for_ever, self._services.store)
        gc.freeze()  # Imported objects live for ever, so the collector can skip them.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        self._idle.add(client)
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        self._idle.discard(sock)
        exchange = Exchange(req, sock)
        exchange.closes |= not self.alive
        try:
            exchange.run(self.wsgi, listener_name, addr)
        except TimeoutError:
            logger.info("slow_client_dropped")
            exchange.closes = True
        except Exception as error:
            if isinstance(error, OSError) or not exchange.has_written:
                raise
            logger.error("request_failed", exc_info=error)
            exchange.closes = True
        if exchange.closes or not self.alive:
            raise StopIteration  # This makes gunicorn close the connection.
        sock.settimeout(None)  # Between requests, gunicorn's keep-alive time applies.
        self._idle.add(sock)

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: Any) -> None:
        """Gunicorn's own answer is HTML, and its log line quotes the request."""
        from werkzeug.test import create_environ, run_wsgi_app

        from rommi.api.http.middleware import URL_TOO_LONG, RequestMiddleware, refusing
        from rommi.domain.game import Refusal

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
        origin = dict(req.headers if req else ()).get("ORIGIN", "*")
        environ = create_environ(method="UNKNOWN", headers={"Origin": origin})
        app = RequestMiddleware(refusing(refusal), self._services)
        body, status, headers = run_wsgi_app(app, environ, buffered=True)
        headers["Connection"] = "close"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status}\r\n{headers}".encode() + b"".join(body))

    def _stay_alive(self) -> None:
        """Tell gunicorn that this worker is not stuck, and exit if it has been told to."""
        self.notify()
        if not self.alive:
            raise SystemExit

    def _drain(self) -> None:
        """End streams and idle connections, which would otherwise hold up the exit."""
        if not hasattr(self, "_heartbeat"):
            return
        self._heartbeat.kill()  # A draining process takes no new connection, so clocks must stop.
        self._services.hub.drain()
        while True:
            idle = set(self._idle)
            gevent.sleep(IDLE_GRACE_SECONDS)  # A request may be on its way.
            for connection in idle & self._idle:
                # Shutting down a duplicate gives the reader EOF instead of a gevent exception.
                with suppress(OSError), connection.dup() as copy:
                    copy.shutdown(socket.SHUT_RD)
