"""One API process: gunicorn's gevent worker, with draining and RFC 9457 errors added."""

import gc
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
import orjson
import structlog
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

_CAUSES = {
    errors.LimitRequestLine: "The URL is too long.",
    errors.LimitRequestHeaders: "The request has too many headers, or one that is too long.",
}

IDLE_GRACE_SECONDS = 0.25
# Longer than the socket timeout, so that redis-py gets to refresh the cluster map.
STORE_DEADLINE_SECONDS = 1.6

logger = structlog.get_logger()


class HttpWorker(GeventWorker):
    def load_wsgi(self) -> None:
        from rommi.api.app import create_app
        from rommi.api.services import Services
        from rommi.domain.store import Store, StoreUnavailable

        from .settings import read_settings

        settings, store = read_settings(), None
        while store is None:  # A worker that fails to start would take the whole server down.
            try:
                store = Store(os.environ["ROMMI_REDIS_URL"])
            except StoreUnavailable as error:
                logger.warning("store_unavailable", reason=str(error))
                self.notify()
                time.sleep(0.5)
                if not self.alive:
                    raise SystemExit from None
        if store.connection.is_cluster:
            store.connection.deadline = _store_deadline
        self._idle: set[socket.socket] = set()
        self._services = Services(store, settings.api)
        self.wsgi: Any = create_app(self._services)
        gc.freeze()  # Imported objects live for ever, so the collector can skip them.

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        self._idle.add(client)
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> Any:
        self._idle.discard(sock)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            logger.info("slow_client_dropped")
            raise StopIteration from None  # This makes gunicorn close the connection.
        if not self.alive:
            raise StopIteration
        sock.settimeout(None)  # Between requests, gunicorn's keep-alive time applies.
        self._idle.add(sock)

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: Any) -> None:
        """Gunicorn's own answer is HTML, and its log line quotes the request."""
        from rommi.api.http.problems import MEDIA_TYPE, problem_body
        from rommi.domain.game import Refusal

        if isinstance(exc, errors.ParseException):
            cause = _CAUSES.get(type(exc), f"The request is not valid HTTP ({type(exc).__name__}).")
            problem = problem_body(Refusal("bad_request", cause))
        elif isinstance(exc, Exception):
            logger.error("request_failed", exc_info=exc)
            problem = problem_body(Refusal("internal_error", "The server failed on this request."))
        else:
            return  # The process is ending.
        body, status = orjson.dumps(problem), f"{problem['status']} {problem['title']}"
        head = f"Connection: close\r\nContent-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n".encode() + body)

    def _drain(self) -> None:
        """End streams and idle connections, which would otherwise hold up the exit."""
        if not hasattr(self, "_services"):
            return
        self._services.hub.drain()
        while True:
            idle = set(self._idle)
            gevent.sleep(IDLE_GRACE_SECONDS)  # A request may be on its way.
            for connection in idle & self._idle:
                # Shutting down a duplicate gives the reader EOF instead of a gevent exception.
                with suppress(OSError), connection.dup() as copy:
                    copy.shutdown(socket.SHUT_RD)


@contextmanager
def _store_deadline() -> Iterator[None]:
    """`gevent.Timeout` is a BaseException, so redis-py cannot catch it and retry."""
    try:
        with gevent.Timeout(STORE_DEADLINE_SECONDS):
            yield
    except gevent.Timeout:
        raise TimeoutError("The cluster did not answer in time.") from None
