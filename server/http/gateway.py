"""The WSGI gateway (PEP 3333): gives a request that gunicorn has parsed to the application, and
writes the reply.

Gunicorn's own costs a tenth of a move. It does much that Rommi has no use for, and it writes a
reply's head and body apart, so that each wakes the client.
"""

import socket
import sys
import time
from collections.abc import Callable, Iterable
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from gunicorn.http.message import Request

_SAME_FOR_ALL = {
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.input_terminated": True,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "SCRIPT_NAME": "",
}


class Exchange:
    """One request and its reply."""

    def __init__(self, request: Request, connection: socket.socket) -> None:
        self._request: Any = request
        self._connection = connection
        self._head = b""
        self._has_body = self._chunked = False
        self.has_written = False
        self.closes = request.should_close()

    def run(self, app: WSGIApplication, server: Any, client: Any) -> None:
        """`server` and `client` are the addresses of the two ends."""
        environ = self._environ(server, client)
        if environ.get("HTTP_EXPECT", "").lower() == "100-continue" and self._is_modern:
            self._connection.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = app(environ, self._start_response)
        try:
            for part in body:
                self._write(part)
            if end := self._head + (b"0\r\n\r\n" if self._chunked else b""):
                self._connection.sendall(end)
        finally:
            if hasattr(body, "close"):
                body.close()

    @property
    def _is_modern(self) -> bool:
        return bool(self._request.version >= (1, 1))

    def _environ(self, server: Any, client: Any) -> WSGIEnvironment:
        request = self._request
        environ: WSGIEnvironment = {
            **_SAME_FOR_ALL,
            "wsgi.input": request.body,
            "gunicorn.socket": self._connection,
            "REQUEST_METHOD": request.method,
            "RAW_URI": request.uri,
            "PATH_INFO": unquote(request.path, "latin-1"),
            "QUERY_STRING": request.query,
            "SERVER_PROTOCOL": "HTTP/1.1" if self._is_modern else "HTTP/1.0",
            "SERVER_NAME": server[0],
            "SERVER_PORT": str(server[1]),
            "REMOTE_ADDR": client[0],
        }
        for name, value in request.headers:
            key = name.replace("-", "_")
            if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
                key = f"HTTP_{key}"
            environ[key] = f"{environ[key]},{value}" if key in environ else value
        return environ

    def _start_response(
        self, status: str, headers: Iterable[tuple[str, str]], exc_info: Any = None
    ) -> Callable[[bytes], None]:
        if self.has_written:
            raise exc_info[1]
        fields = "".join([f"{name}: {value}\r\n" for name, value in headers])
        self._has_body = self._request.method != "HEAD" and status[:3] not in ("204", "304")
        if self._has_body and "\ncontent-length:" not in f"\n{fields.lower()}":
            self._chunked = self._is_modern
            self.closes |= not self._chunked  # That is how HTTP/1.0 shows the end.
        if self._chunked:
            fields += "Transfer-Encoding: chunked\r\n"
        fields += f"Connection: {'close' if self.closes else 'keep-alive'}\r\n"
        head = f"HTTP/1.1 {status}\r\nDate: {_date(int(time.time()))}\r\n{fields}\r\n"
        self._head = head.encode("latin-1")
        return self._write

    def _write(self, part: bytes) -> None:
        if part and self._has_body:
            if self._chunked:
                part = b"%X\r\n%b\r\n" % (len(part), part)
            data, self._head, self.has_written = self._head + part, b"", True
            self._connection.sendall(data)


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
