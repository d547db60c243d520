"""Streamed replies that resume where they were cut, so nothing is lost or repeated."""

import json
from collections.abc import Generator, Iterator
from contextlib import closing

import httpx
from httpx_sse import EventSource

from .errors import Json, Unreachable
from .transport import Transport


def server_sent_events(transport: Transport, path: str, query: Json) -> Generator[Json, None, None]:
    """The server sends heartbeats, so the transport's timeout finds a dead connection."""
    headers = {"Accept": "text/event-stream"}

    def read(response: httpx.Response) -> Iterator[Json | None]:
        if response.status_code == 204:
            return
        _require_type(transport, response, "text/event-stream")
        yield None  # Tells the transport that the outage is over, even if no event comes.
        last = None
        for message in EventSource(response).iter_sse():
            if message.data:
                if message.id:
                    headers["Last-Event-ID"] = message.id
                yield message.json()
                if (last := message.json()["type"]) == "game_ended":
                    return
        if last != "tournament_ended":  # Events can follow that, if a game was voided afterwards.
            raise Unreachable(transport.url, "the stream was closed")

    items = transport.stream(lambda: transport.build("GET", path, query, headers), read)
    with closing(items):
        yield from filter(None, items)


def records(transport: Transport, query: Json) -> Generator[Json, None, None]:
    """Records come in the order of their ends, so `since` resumes them."""
    sent_at_since: set[str] = set()  # Several games can end in the same millisecond.

    def read(response: httpx.Response) -> Iterator[Json]:
        _require_type(transport, response, "application/x-ndjson")
        for record in _whole_records(transport, response):
            if (ended_at := record["events"][-1]["at"]) != query["since"]:
                query["since"] = ended_at
                sent_at_since.clear()
            if record["game"] not in sent_at_since:
                sent_at_since.add(record["game"])
                yield record

    return transport.stream(lambda: transport.build("GET", "/v1/records", query, {}), read)


def _whole_records(transport: Transport, response: httpx.Response) -> Iterator[Json]:
    """A proxy can hide that a reply was cut off, but not that its last line is."""
    for line in response.iter_lines():
        try:
            yield json.loads(line)
        except ValueError:
            raise Unreachable(transport.url, "the reply was cut off") from None


def _require_type(transport: Transport, response: httpx.Response, media_type: str) -> None:
    if not response.headers.get("Content-Type", "").startswith(media_type):
        raise transport.unexpected(response)
