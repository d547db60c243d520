"""HTTP requests that are repeated when that is safe, and their failures as the client's errors."""

import json
import re
import ssl
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass
from uuid import uuid4

import httpx

from .errors import ApiError, ClientError, Json, UnexpectedReply, Unreachable
from .retries import Retries

MAX_ERROR_BODY_BYTES = 65536
_WRONG_ADDRESS = (
    httpx.ConnectError,
    httpx.ProxyError,
    httpx.TimeoutException,
    httpx.TooManyRedirects,
    httpx.UnsupportedProtocol,
    UnicodeError,  # From a host name that cannot be encoded.
)

T = TypeVar("T")


def server_url(text: str) -> str:
    """The root of a server, from its address as people type it."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc or not text.isprintable() or " " in text:
        raise ValueError("Give the server's address, as in http://127.0.0.1:8000.")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/').removesuffix('/v1')}"


class Transport:
    """The connections to one server. Threads can share it."""

    def __init__(self, url: str, timeout: float, retry_seconds: float) -> None:
        self.url, self.timeout, self._retry_seconds = url, timeout, retry_seconds
        self.token: str | None = None
        self._server_known = False
        try:
            self.http = httpx.Client(
                timeout=timeout,
                verify=ssl.create_default_context(),  # The system's authorities, not httpx's own.
                limits=httpx.Limits(max_connections=None),  # Each stream holds a connection.
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise Unreachable(url, f"the proxy in the environment is unusable: {error}") from None

    def request(self, method: str, path: str, body: Json | None, query: Json) -> Json:
        """All attempts carry one idempotency key, so a move or a new game takes effect once."""
        headers = {} if method == "GET" else {"Idempotency-Key": str(uuid4())}
        timeout = self.timeout + ((body or query).get("wait") or 0)
        (reply,) = self.stream(
            lambda: self.build(method, path, query, headers, json=body, timeout=timeout),
            lambda response: [self._json(response)],
        )
        return reply

    def build(
        self, method: str, path: str, query: Json, headers: dict[str, str], **options: Any
    ) -> httpx.Request:
        if self.token:
            headers = {**headers, "Authorization": f"Bearer {self.token}"}
        params = {name: as_sent(value) for name, value in query.items() if value is not None}
        try:
            return self.http.build_request(
                method, self.url + path, params=params or None, headers=headers, **options
            )
        except httpx.InvalidURL as error:
            raise Unreachable(self.url, str(error)) from None

    def stream(
        self, build: Callable[[], httpx.Request], read: Callable[[httpx.Response], Iterable[T]]
    ) -> Generator[T, None, None]:
        """Yield what `read` finds in the reply. After a failure, build the request again."""
        retries = Retries(self._retry_seconds)
        while True:
            request, retry_after = build(), ""
            try:
                with closing(self.http.send(request, stream=True)) as response:
                    retry_after = response.headers.get("Retry-After", "")
                    self._check(response)
                    for item in read(response):
                        self._server_known = True
                        retries.reset()
                        yield item
                return
            except (httpx.RequestError, UnicodeError) as error:
                failure: ClientError = Unreachable(self.url, _reason(error) + _route(request.url))
                if isinstance(error, _WRONG_ADDRESS) and not self._server_known:
                    raise failure from None
            except ClientError as error:
                failure = error
            retries.pause_or_raise(failure, retry_after, self._server_known)

    def unexpected(self, response: httpx.Response) -> UnexpectedReply:
        status = response.status_code
        asked = response.request.url
        detail = f"{self.url} does not answer like a Rommi server ({status}){_route(asked)}."
        if response.next_request:  # It is not followed, because the token would go with it.
            address = str(response.next_request.url).partition("/v1/")[0]
            detail = f"{self.url} redirects to {address} ({status}). If that is the server, use it."
        problem = {"code": "unexpected_reply", "title": response.reason_phrase, "detail": detail}
        return UnexpectedReply(status, problem)

    def _check(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        body = b""
        for chunk in response.iter_bytes():
            if len(body := body + chunk) > MAX_ERROR_BODY_BYTES:
                break
        match _parsed(body):
            case {"code": str(), "detail": str()} as problem:
                self._server_known = True
                raise ApiError(response.status_code, dict(problem))
        raise self.unexpected(response)

    def _json(self, response: httpx.Response) -> Json:
        reply = {} if response.status_code == 204 else _parsed(response.read())
        if not isinstance(reply, dict):
            raise self.unexpected(response)
        return reply


@contextmanager
def download(url: str, *, timeout: float = 30) -> Iterator[Iterator[bytes]]:
    """The bytes at any URL, as they arrive. Redirects are followed, and no token is sent."""
    _ = urlsplit(url).port  # Raises at a port over 65535, which the socket would wrap around.
    transport = Transport(url, timeout, retry_seconds=timeout)
    transport.http.follow_redirects = True
    headers = {"Accept-Encoding": "identity"}  # A compressed chunk could unpack to any size.
    chunks = transport.stream(lambda: transport.build("GET", "", {}, headers), _bytes_once)
    with transport.http, closing(chunks):
        yield chunks


def _bytes_once(response: httpx.Response) -> Iterator[bytes]:
    """Raises an error that is not retried, because another attempt would repeat bytes."""
    try:
        yield from response.iter_bytes()
    except httpx.RequestError as error:
        raise ConnectionAbortedError(_reason(error)) from None


def as_sent(value: Any) -> Any:
    return value.astimezone().isoformat() if isinstance(value, datetime) else value


def _parsed(body: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    return None


def _route(url: httpx.URL) -> str:
    """Names the environment's proxy for a URL, if there is one, without its password."""
    proxies = getproxies()
    scheme = url.scheme if url.scheme in proxies else "all"
    if scheme not in proxies or proxy_bypass(url.netloc.decode()):
        return ""
    address = proxies[scheme].rpartition("@")[2]
    return f", through the proxy {address} that {scheme.upper()}_PROXY names"


def _reason(error: Exception) -> str:
    return re.sub(r"^\[Errno -?\d+] ", "", str(error)).rstrip(".") or type(error).__name__
