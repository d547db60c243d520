"""Holding a request open: as Server-Sent Events, or until there is something to answer."""

import time
from collections.abc import Iterator, Set

from flask import Response

from rommi.domain.game.refusal import Refusal, at_cap
from rommi.domain.pacing import pause
from rommi.domain.store import StoreUnavailable
from rommi.domain.store.keys import token_channel

from ..http.access import address_of, bearer_token, unless_banned
from ..http.call import Call
from ..services import Services
from .feeds import Feed
from .hub import ANYTHING, Watch

HEARTBEATS_BETWEEN_POLLS = 3
RETRY_SECONDS = 1
HEARTBEAT = b": heartbeat\n\n"


def open_watch(call: Call, channel: str) -> Watch:
    """Watch a channel and the caller's token. This counts against the caller's stream limit."""
    hub, cap = call.services.hub, call.services.settings.limits.streams
    owner = call.player_id or address_of(call.environ)
    if cap is not None and hub.held_by[owner] >= cap:
        raise at_cap("streams", f"You have {cap} streams open, which is the limit. Close one.")
    watch = hub.watch(
        owner, [channel, token_channel(call.player_id)] if call.player_id else [channel]
    )
    if call.account and (expires_at := call.account.terms.expires_at):
        watch.ends_at = expires_at / 1000
    if connection := call.environ.get("gunicorn.socket"):
        watch.end_with(connection)
    return watch


def require_valid_token(services: Services, token: str | None) -> None:
    """For a request that is being held. A spectator has no token."""
    if token is not None:
        if (account := services.store.tokens.authenticate(token)) is None:
            raise Refusal("unauthorized", "This token has expired, or was replaced or revoked.")
        unless_banned(account)


def event_stream(call: Call, channel: str, feed: Feed) -> Response:
    watch = open_watch(call, channel)
    messages = _messages(call.services, bearer_token(call.environ), watch, feed)
    response = Response(messages, content_type="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(watch.close)
    return response


def _messages(services: Services, token: str | None, watch: Watch, feed: Feed) -> Iterator[bytes]:
    """Nothing is read for a client until it has taken what came before, so nothing piles up."""
    heartbeat = services.settings.heartbeat_seconds
    subjects, poll_at, beat_at = {ANYTHING}, 0.0, 0.0
    while not (watch.ended or feed.finished):
        if time.monotonic() >= poll_at:  # A notification can be lost.
            subjects.add(ANYTHING)
            poll_at = time.monotonic() + heartbeat * HEARTBEATS_BETWEEN_POLLS
        try:
            text = _read(services, token, watch, feed, subjects)
            subjects.clear()
        except StoreUnavailable:
            text, poll_at = b"", time.monotonic() + RETRY_SECONDS
        if text or time.monotonic() >= beat_at:
            yield text or HEARTBEAT
            text, beat_at = b"", time.monotonic() + heartbeat
        if subjects or not (feed.behind or feed.finished):
            subjects |= watch.wait(max(min(poll_at, beat_at) - time.monotonic(), 0.001))


def _read(
    services: Services, token: str | None, watch: Watch, feed: Feed, subjects: Set[str]
) -> bytes:
    if not subjects and not feed.behind:
        return b""
    pause()
    with services.fair_share.current.streams, services.hub.reading:
        try:
            require_valid_token(services, token)
        except Refusal:
            watch.end()
            return b""
        return feed.messages(subjects)
