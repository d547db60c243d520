"""What surrounds every request: its id, the headers of every reply, its log line and its count."""

import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog

from rommi.domain.game import Refusal
from rommi.domain.store.keys import ID

from .. import metrics
from ..services import Services
from .access import address_of, take_turn
from .problems import MEDIA_TYPE, problem_body
from .replies import reply

Headers = list[tuple[str, str]]

MAX_URL_LENGTH = 4094
URL_TOO_LONG = "The URL is too long."

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,40}")  # Too short for a token or a seed.
_METHODS = frozenset(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
_EXPOSED = ("Access-Control-Expose-Headers", "Location, Retry-After, X-Request-Id")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "86400"),
]

logger = structlog.get_logger()


class RequestMiddleware:
    """WSGI middleware: it costs a fraction of the Flask hooks that would do the same."""

    def __init__(self, app: WSGIApplication, services: Services) -> None:
        self._app = app
        self._services = services
        self._settings = services.settings

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        environ["rommi.request"] = given if _REQUEST_ID.fullmatch(given) else os.urandom(8).hex()
        environ["rommi.services"] = self._services

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            if "rommi.caller" not in environ:  # A page, a probe or a route that does not exist.
                take_turn(self._services, environ, f"pages {address_of(environ)}")
            _record(environ, int(status[:3]), time.perf_counter() - started)
            return start_response(status, headers + self._headers(environ), exc_info)

        # A preflight has to succeed, or the browser never sends the request to learn the cause.
        if (
            len(environ.get("RAW_URI", "")) > MAX_URL_LENGTH
            and environ["REQUEST_METHOD"] != "OPTIONS"
        ):
            return refusing(Refusal("bad_request", URL_TOO_LONG))(environ, start)
        return self._app(environ, start)

    def _headers(self, environ: WSGIEnvironment) -> Headers:
        headers = [
            ("X-Request-Id", environ["rommi.request"]),
            ("X-Content-Type-Options", "nosniff"),
        ]
        if "rommi.route" in environ:
            headers.append(("Cache-Control", "no-store"))  # The same URL shows each seat its hand.
            if environ.get("rommi.negotiated"):
                headers.append(("Vary", "Accept"))
        if origin := environ.get("HTTP_ORIGIN"):
            headers += self._cors(origin, preflight=environ["REQUEST_METHOD"] == "OPTIONS")
        return headers

    def _cors(self, origin: str, *, preflight: bool) -> Headers:
        allowed = "*" if "*" in self._settings.cors_origins else origin
        headers = [("Vary", "Origin")]
        if allowed in self._settings.cors_origins:
            headers.append(("Access-Control-Allow-Origin", allowed))
            headers += _PREFLIGHT if preflight else [_EXPOSED]
        return headers


def refusing(refusal: Refusal) -> WSGIApplication:
    """An application that answers with this problem, for a request that Flask will not see."""

    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["rommi.code"], body = refusal.code, problem_body(refusal)
        return reply(body, body["status"], MEDIA_TYPE)(environ, start_response)

    return app


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    """Log the route and not the URL or headers, which may hold secrets."""
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    route, game = environ.get("rommi.route", "other"), environ.get("rommi.game")
    metrics.requests(method, route, status).inc()
    if route.endswith("/moves"):
        metrics.MOVE_SECONDS.observe(seconds)
    logger.info(
        "request",
        request=environ["rommi.request"],
        method=method,
        route=route,
        game=game if game and ID.fullmatch(game) else None,
        status=status,
        code=environ.get("rommi.code"),
        ms=round(seconds * 1000, 2),
    )
