"""One signed POST, by the Standard Webhooks specification.

It uses h11 on a plain socket, because an HTTP client bounds only each single read: a receiver
could keep it reading for ever. No proxy, cookie or redirect comes into it either.
"""

import hashlib
import hmac
import socket
import ssl
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import ExitStack, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from typing import NamedTuple

import h11
import msgspec

from rommi.domain.game.times import format_time
from rommi.domain.store.outbox import Message
from rommi.domain.webhook_hosts import Endpoint

TIMEOUT_SECONDS = 15
MAX_BYTES_READ = 32 * 1024

_tls_context = cache(ssl.create_default_context)


class NoAnswer(Exception):
    """Its text is shown to the player, and never quotes the receiver."""


class Answer(NamedTuple):
    status: int
    retry_after: float  # In seconds. 0 if the receiver asked for no pause.


def send(endpoint: Endpoint, secret: str, message: Message) -> Answer:
    """The answer's body is not read."""
    fields = {"player": message.player_id, "timestamp": format_time(message.at)}
    body = msgspec.json.encode(message.notice._asdict() | fields)
    message_id = f"msg_{hashlib.sha256(message.to_text().encode()).hexdigest()[:32]}"
    timestamp, key = str(int(time.time())), b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    headers = [
        ("Host", endpoint.authority),
        ("User-Agent", "Rommi"),
        ("Connection", "close"),
        ("Content-Type", "application/json"),
        ("Content-Length", str(len(body))),
        ("webhook-id", message_id),
        ("webhook-timestamp", timestamp),
        ("webhook-signature", f"v1,{b64encode(signature).decode()}"),
    ]
    try:
        return _post(endpoint, headers, body)
    except TimeoutError:
        raise NoAnswer(f"There was no answer within {TIMEOUT_SECONDS} seconds.") from None
    except ssl.SSLError as error:
        raise NoAnswer(f"TLS failed: {error.reason}.") from None
    except OSError as error:
        raise NoAnswer(f"The connection failed: {error.strerror}.") from None
    except h11.ProtocolError:
        raise NoAnswer("The answer was cut off, had too many headers, or was not HTTP.") from None


def _post(endpoint: Endpoint, headers: list[tuple[str, str]], body: bytes) -> Answer:
    give_up_at = time.monotonic() + TIMEOUT_SECONDS

    def seconds_left() -> float:
        if (left := give_up_at - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    http, allowance = h11.Connection(h11.CLIENT), MAX_BYTES_READ
    head = h11.Request(method="POST", target=endpoint.path, headers=headers)
    with ExitStack() as stack:
        peer = stack.enter_context(_connect(endpoint, seconds_left))
        if endpoint.tls:
            peer.settimeout(seconds_left())
            secured = _tls_context().wrap_socket(peer, server_hostname=endpoint.host)
            peer = stack.enter_context(secured)
        peer.settimeout(seconds_left())
        peer.sendall(http.send(head) + http.send(h11.Data(body)))
        while not isinstance(event := http.next_event(), h11.Response):
            if event is h11.NEED_DATA:
                peer.settimeout(seconds_left())
                data = peer.recv(allowance) if allowance else b""  # To h11, that is the end.
                allowance -= len(data)
                http.receive_data(data)
        retry_after = dict(event.headers).get(b"retry-after", b"")
        return Answer(event.status_code, _seconds_in(retry_after))


def _seconds_in(retry_after: bytes) -> float:
    """It is a number of seconds or a date. Anything else asks for no pause."""
    if retry_after.isdigit():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after.decode()):
            return mktime_tz(date) - time.time()
    return 0


def _connect(endpoint: Endpoint, seconds_left: Callable[[], float]) -> socket.socket:
    """The host's addresses share the time, so that one that is silent leaves some for the next."""
    found = socket.getaddrinfo(endpoint.host, endpoint.port, type=socket.SOCK_STREAM)
    *others, last = [(str(address[0]), endpoint.port) for *_, address in found]
    for address in others:
        with suppress(OSError):
            return socket.create_connection(address, seconds_left() / 2)
    return socket.create_connection(last, seconds_left())
