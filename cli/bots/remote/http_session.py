"""Requests to a Rommi server that outlast its restarts and its limits."""

import http.client
import json
import random
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import click

from rommi.domain.game import Json

from ...terminal.plain_text import printable

TIMEOUT_SECONDS = 45  # Longer than a long poll.
LONGEST_PAUSE_SECONDS = 5
_BUSY_OR_AWAY = {429, 500, 502, 503, 504}


class Problem(click.ClickException):
    """The server's refusal, or an answer that no Rommi server gives."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(printable(detail, 500))
        self.status, self.code = status, code


def server_url(text: str) -> str:
    """The root of a server, from its address as people type it."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc or not text.isprintable() or " " in text:
        raise click.BadParameter("Give the server's address, as in http://127.0.0.1:8000.")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/').removesuffix('/v1')}"


class HttpSession:
    """Each thread that uses it has a socket of its own, which is kept alive."""

    def __init__(self, url: str, say: Callable[[str], None]) -> None:
        self.url, self._say = url, say
        self.token: str | None = None
        self._reached = False  # Until then, silence means a wrong address, and no restart.
        self._trouble: str | None = None
        self._own = threading.local()

    def get(self, path: str, **query: Any) -> Json:
        return self._request("GET", f"{path}?{urlencode(query)}" if query else path, None, {})

    def post(self, path: str, body: Json) -> Json:
        """All attempts carry one key, so a request whose reply was lost takes effect once."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid4())}
        return self._request("POST", path, json.dumps(body).encode(), headers)

    def items(self, path: str, **query: Any) -> Iterator[Json]:
        while True:
            page = self.get(path, **query)
            yield from page["items"]
            if page["next"] is None:
                return
            query["cursor"] = page["next"]

    def close(self) -> None:
        """Close the calling thread's socket."""
        if socket := vars(self._own).pop("socket", None):
            socket.close()

    def _request(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Json:
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        pause = 0.0  # The first failure is often only an idle socket that the server has closed.
        while True:
            try:
                response, reply = self._exchange(method, path, body, headers)
            except (OSError, http.client.HTTPException, UnicodeError) as error:
                self.close()
                if not self._reached:
                    raise Problem(0, "", f"Cannot reach {self.url}: {error}") from None
                self._wait(pause, "The server does not answer." if pause else None)
            else:
                # Room for another game comes with the end of one, which the caller has to see to.
                if response.status not in _BUSY_OR_AWAY or (reply or {}).get("limit") == "games":
                    return self._accepted(response.status, reply)
                asked = response.getheader("Retry-After", "")
                trouble = f"The server asks for a pause ({response.status})."
                self._wait(int(asked) if asked.isdecimal() else pause, trouble)
            pause = min(2 * pause + 0.1, LONGEST_PAUSE_SECONDS)

    def _exchange(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str]
    ) -> tuple[http.client.HTTPResponse, Json | None]:
        root = urlsplit(self.url)
        if not hasattr(self._own, "socket"):
            secure = root.scheme == "https"
            kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
            self._own.socket = kind(root.netloc, timeout=TIMEOUT_SECONDS)
        self._own.socket.request(method, root.path + path, body, headers)
        response = self._own.socket.getresponse()
        content, self._reached = response.read(), True
        try:
            reply = json.loads(content)
        except ValueError:
            reply = None
        return response, reply if isinstance(reply, dict) else None

    def _accepted(self, status: int, reply: Json | None) -> Json:
        if reply is None or (status >= 300 and "code" not in reply):
            raise Problem(status, "", f"{self.url} does not answer like a Rommi server ({status}).")
        if status >= 300:
            raise Problem(status, reply["code"], reply["detail"])
        self._trouble = None
        return reply

    def _wait(self, seconds: float, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            self._trouble = trouble
            self._say(f"{trouble} Waiting to try again.")
        # Spread out, the games do not all come back in the same instant.
        time.sleep(seconds * (1 + random.SystemRandom().random() / 4))
