"""The hosts that webhooks may call, and the one reading of a URL that both checks and calls it."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

MAX_URL_LENGTH = 2000
LAST_PORT = 65535

_HOST = r"(?P<host>[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*|\[[0-9a-f:]{2,39}\])"
_AUTHORITY = rf"(?P<authority>{_HOST}(?::(?P<port>[1-9][0-9]{{0,4}}))?)"
_PATH = r"(?P<path>[/?][\w.~!$&'()*+,;=:@/?%\[\]-]*)?"
_URL = re.compile(rf"(?P<scheme>https?)://{_AUTHORITY}{_PATH}", re.ASCII | re.IGNORECASE)


class Endpoint(NamedTuple):
    tls: bool
    host: str
    port: int
    authority: str  # For the Host header.
    path: str  # With the query.


@dataclass(frozen=True)
class WebhookHosts:
    """False if there are none: webhooks are then off. A port of None stands for any."""

    entries: frozenset[tuple[str, int | None]] = frozenset()

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(frozenset(map(_entry, text.replace(",", " ").split())))

    def __bool__(self) -> bool:
        return bool(self.entries)

    def endpoint(self, url: str) -> Endpoint:
        """Raises `ValueError` unless the URL may be called. Hosts are compared as text."""
        match = _URL.fullmatch(url)
        if not match or len(url) > MAX_URL_LENGTH or int(match["port"] or 0) > LAST_PORT:
            raise ValueError(
                f"Must be http(s)://HOST[:PORT][/PATH], in up to {MAX_URL_LENGTH} characters, "
                "with no user name and no #fragment. Percent-encode blanks and other letters."
            )
        tls, host = match["scheme"].lower() == "https", _host_in(match)
        port = int(match["port"] or (443 if tls else 80))
        if not {(host, port), (host, None)} & self.entries:
            raise ValueError("The operator has not listed this host and port for webhooks.")
        path = "/" + (match["path"] or "").removeprefix("/")
        return Endpoint(tls, host, port, match["authority"], path)


def _entry(text: str) -> tuple[str, int | None]:
    match = re.fullmatch(_AUTHORITY, text, _URL.flags)
    if not match or int(match["port"] or 0) > LAST_PORT:
        raise ValueError(f"{text!r} is not HOST or HOST:PORT, such as bot.example.org:443.")
    return _host_in(match), int(match["port"]) if match["port"] else None


def _host_in(match: re.Match[str]) -> str:
    return match["host"].lower().strip("[]")
