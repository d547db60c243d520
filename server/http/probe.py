"""Asks a server that is starting whether it is ready, without waiting for the answer."""

import select
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException

PAUSE_SECONDS = 0.25


class Probe:
    """Sends one request at a time, because those that queue up before the start are all logged."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=1)
        self._ask_at = 0.0

    def answers(self, path: str) -> bool:
        ready = False
        if time.monotonic() < self._ask_at:
            return False
        with suppress(OSError, HTTPException):
            if self._connection.sock is None:
                self._connection.request("HEAD", path)
            if not select.select([self._connection.sock], [], [], 0)[0]:
                return False
            ready = self._connection.getresponse().status == 200
        self._connection.close()
        self._ask_at = time.monotonic() + PAUSE_SECONDS
        return ready
