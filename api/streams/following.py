"""Giving out a game's or a tournament's log: as a list, a long poll or a stream."""

import time
from contextlib import closing

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.refusal import invalid
from rommi.domain.store.keys import game_channel

from ..http.access import bearer_token
from ..http.call import Call
from ..http.replies import no_content, page
from .feeds import LogFeed
from .sse import event_stream, open_watch, require_valid_token

POLL_SECONDS = 5


def paged_after(call: Call) -> int:
    return int(call.query.get("cursor") or call.query["after"])


def resumed_after(call: Call) -> int:
    """The header wins: a browser that reconnects sends it with the URL that it first used."""
    last = call.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    if last and not (last.isascii() and last.isdigit() and len(last) <= 15):
        raise invalid("Last-Event-ID", "Must be the `id` of the last event that you received.")
    return int(last or call.query["after"])


def events_page(call: Call, feed: LogFeed) -> Response:
    events = polled(call, feed)
    return page(events, str(feed.after) if feed.behind else None)


def polled(call: Call, feed: LogFeed) -> list[Json]:
    events = feed.take(call.query["limit"])
    if not events and call.query["wait"] and not feed.finished:
        return _awaited(call, feed)
    return events


def events_stream(call: Call, feed: LogFeed) -> Response:
    return no_content() if feed.finished else event_stream(call, game_channel(feed.log_id), feed)


def _awaited(call: Call, feed: LogFeed) -> list[Json]:
    give_up_at = time.monotonic() + call.query["wait"]
    with closing(open_watch(call, game_channel(feed.log_id))) as watch:
        while True:
            require_valid_token(call.services, bearer_token(call.environ))
            events, left = feed.take(call.query["limit"]), give_up_at - time.monotonic()
            if events or feed.finished or watch.ended or left <= 0:
                return events
            watch.wait(min(left, POLL_SECONDS))
