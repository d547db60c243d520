"""A shortcut past gunicorn's parser, which takes a twelfth of a move.

Nearly every request has a head that arrives in one piece and has nothing unusual in it. Any other
is left to gunicorn, so this never has to find a fault. A property test holds that the two agree.
"""

import re
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from gunicorn.http.body import Body, LengthReader
from gunicorn.http.message import Request

MAX_HEAD = 4096

_HEAD = re.compile(
    r"(GET|POST) ((/(?:[\w.~%-][\w.~%/-]*)?)(?:\?([\w.~%&=,:+-]*))?) HTTP/1\.1\r\n"
    r"((?:[A-Za-z0-9-]+: [ -~]*\r\n){1,50})\r\n",
    re.ASCII,
)
_UNUSUAL = frozenset(["TRANSFER-ENCODING", "EXPECT", "UPGRADE"])


@dataclass(slots=True)
class PlainRequest:
    """As much of gunicorn's `Request` as its worker and our gateway use."""

    method: str
    uri: str
    path: str
    query: str
    headers: list[tuple[str, str]]
    body: Any
    version: tuple[int, int] = (1, 1)
    proxy_protocol_info: object = None

    def should_close(self) -> bool:
        return False


def read_request(config: Any, unreader: Any, *others: Any) -> PlainRequest | Request:
    """Gunicorn calls this instead of `Request`. `unreader` reads the socket and can put back."""
    data = unreader.read()
    if request := _plain(data, unreader):
        return request
    unreader.unread(data)
    return Request(config, unreader, *others)


def _plain(data: bytes, unreader: Any) -> PlainRequest | None:
    if not (head := _HEAD.match(data[:MAX_HEAD].decode("latin-1"))):
        return None
    method, uri, path, query, lines = head.groups("")
    fields = [line.split(":", 1) for line in lines[:-2].split("\r\n")]
    headers = {name.upper(): value.strip() for name, value in fields}
    length = headers.get("CONTENT-LENGTH", "0")
    if len(headers) < len(fields) or not length.isdigit() or not _UNUSUAL.isdisjoint(headers):
        return None
    if "HOST" not in headers or headers.get("CONNECTION", "keep-alive").lower() != "keep-alive":
        return None
    if len(rest := data[head.end() :]) == int(length):
        body: Any = BytesIO(rest)
    else:
        unreader.unread(rest)
        body = Body(LengthReader(unreader, int(length)))
    return PlainRequest(method, uri, path, query, [*headers.items()], body)
