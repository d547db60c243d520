"""A game's events: as a list, a long poll or a stream."""

from flask import Response

from ..game_text import events_text
from ..http.call import Call
from ..http.resource import Resource
from ..schemas.events import EventQuery, StreamQuery
from ..streams.feeds import GameFeed
from ..streams.following import events_page, events_stream, paged_after, polled, resumed_after
from .viewing import viewer_of

resource = Resource("events", "What has happened in a game, and what happens next.")


@resource.operation(
    "GET /v1/games/{game_id}/events",
    access="anybody",
    query=EventQuery(),
    errors=(409,),
    reply="EventList",
    text="The events in words, the game if it is now your turn, and a `next:` line until the end.",
)
def list_events(call: Call, game_id: str) -> Response:
    """The events of a game as you may see them. With `wait`, this is a long poll."""
    game = call.services.games.load(game_id)
    feed = GameFeed(call.services, game, call.player_id, viewer_of(call, game), paged_after(call))
    if not call.wants_text:
        return events_page(call, feed)
    count = len(polled(call, feed))
    game = call.services.games.load(game_id)  # The wait may have been long.
    return events_text(call, game, viewer_of(call, game), feed.after - count, feed.after)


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
    feed = GameFeed(call.services, game, call.player_id, viewer_of(call, game), resumed_after(call))
    return events_stream(call, feed)
