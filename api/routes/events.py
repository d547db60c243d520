"""A game's events: as a list, a long poll or a stream."""

import time
from contextlib import closing

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.refusal import invalid
from rommi.domain.store.keys import game_channel

from ..http.access import bearer_token
from ..http.call import Call
from ..http.replies import no_content, page
from ..http.resource import Resource
from ..schemas.events import EventQuery, StreamQuery
from ..streams.feeds import GameFeed
from ..streams.sse import event_stream, open_watch, require_valid_token
from .viewing import viewer_of

POLL_SECONDS = 5

resource = Resource("events", "What has happened in a game, and what happens next.")


@resource.operation(
    "GET /v1/games/{game_id}/events",
    access="anybody",
    query=EventQuery(),
    errors=(409,),
    reply="EventList",
)
def list_events(call: Call, game_id: str) -> Response:
    """The events of a game as you may see them. With `wait`, this is a long poll."""
    game = call.services.games.load(game_id)
    after = int(call.query.get("cursor") or call.query["after"])
    feed = GameFeed(call.services, game, call.player_id, viewer_of(call, game), after)
    events = feed.take(call.query["limit"])
    if not events and call.query["wait"] and game.status != "finished":
        events = _awaited(call, game_id, feed)
    return page(events, str(feed.after) if feed.behind else None)


@resource.operation(
    "GET /v1/games/{game_id}/stream",
    access="anybody",
    query=StreamQuery(),
    headers=("Last-Event-ID",),
    errors=(409,),
    reply="Event",
    media_type="text/event-stream",
    may_be_empty="You have had `game_ended`. Do not connect again.",
)
def stream_game(call: Call, game_id: str) -> Response:
    """Follow a game.

    Server-Sent Events whose `id` is the `seq` and whose `data` is the event. The stream has a
    comment line as its heartbeat, and closes after `game_ended`.
    """
    game = call.services.games.load(game_id)
    viewer, after = viewer_of(call, game), _resumed_after(call)
    if game.status == "finished" and after >= game.version:
        return no_content()
    feed = GameFeed(call.services, game, call.player_id, viewer, after)
    return event_stream(call, game_channel(game_id), feed)


def _resumed_after(call: Call) -> int:
    """The header wins: a browser that reconnects sends it with the URL that it first used."""
    last = call.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    if last and not (last.isascii() and last.isdigit() and len(last) <= 15):
        raise invalid("Last-Event-ID", "Must be the `id` of the last event that you received.")
    return int(last or call.query["after"])


def _awaited(call: Call, game_id: str, feed: GameFeed) -> list[Json]:
    give_up_at = time.monotonic() + call.query["wait"]
    with closing(open_watch(call, game_channel(game_id))) as watch:
        while True:
            require_valid_token(call.services, bearer_token(call.environ))
            events, left = feed.take(call.query["limit"]), give_up_at - time.monotonic()
            if events or feed.finished or watch.ended or left <= 0:
                return events
            watch.wait(min(left, POLL_SECONDS))
