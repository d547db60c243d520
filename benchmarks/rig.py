"""A real `rommi serve` to measure, and a client that costs as little as it can."""

import socket
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import psutil

from rommi.domain.game import Json
from tests.server import Server

# Limits are on, as they are for users, but too high to be reached.
SETTINGS = {
    "RATE_LIMIT": "on",
    "LIMIT_PLAYER": "1000000/1",
    "LIMIT_SPECTATOR": "1000000/1",
    "LIMIT_SIGN_UPS": "1000000/1",
    "LIMIT_STORAGE_MB": "1000000",
    "LIMIT_GAMES": "off",
    "LIMIT_STREAMS": "off",
}


@contextmanager
def serving(**settings: object) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="rommi-bench-") as folder:
        server = Server(Path(folder), **SETTINGS | settings)
        try:
            yield server.start()
        finally:
            server.kill()


def family(pid: int) -> list[psutil.Process]:
    return [parent := psutil.Process(pid), *parent.children(recursive=True)]


def api_memory(server: Server) -> int:
    api = [each for each in family(server.popen.pid) if "http_server" in str(each.cmdline())]
    return sum(process.memory_info().rss for process in api)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


class RawClient:
    """One kept-alive connection."""

    def __init__(self, port: int) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._replies = self._socket.makefile("rb")

    def ask(self, path: str, token: str, body: Json | None = None, key: str = "") -> bytes:
        data = b"" if body is None else msgspec.json.encode(body)
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: bench\r\n"
        head += f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        head += f"Idempotency-Key: {key}\r\n" if key else ""
        self._socket.sendall(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        status, length = self._replies.readline(), 0
        while (line := self._replies.readline()).strip():
            if line.startswith(b"Content-Length:"):
                length = int(line[15:])
        reply = self._replies.read(length)
        if not status.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {status!r} {reply!r}")
        return reply

    def close(self) -> None:
        self._replies.close()
        self._socket.close()
