"""A game as plain text, with what its reader may play, and where to go on reading."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import urlencode

from flask import Response, request

from rommi.domain.game import Game, Viewer, game_view
from rommi.domain.game.events import Entry
from rommi.domain.game.guide import guide_view
from rommi.domain.game.play import legal_moves
from rommi.domain.narration import Formatter, narrate_from
from rommi.domain.pacing import paced
from rommi.domain.table.text import describe

from .http.call import Call
from .http.replies import text_reply
from .schemas.fields import MAX_WAIT_SECONDS


def game_text(call: Call, game: Game, viewer: Viewer, news: Sequence[Entry] = ()) -> Response:
    """The table, under the `news` that led to it."""
    lines = [*_told(call, game, viewer, news), ""] if news else []
    return text_reply([*lines, *_table(call, game, viewer), *_next(call, game, game.version)])


def events_text(call: Call, game: Game, viewer: Viewer, after: int, seq: int) -> Response:
    """The events up to `seq`. A reader who is then up to date and in turn gets the table too."""
    news = [*paced(call.services.store.log.entries(game.id, after, seq))] if seq > after else []
    lines = [*_told(call, game, viewer, news)] if news else []
    if seq == game.version and game.turn is not None and game.turn == viewer:
        lines += ["", *_table(call, game, viewer)]
    return text_reply([*lines, *_next(call, game, seq)])


def _told(call: Call, game: Game, viewer: Viewer, news: Sequence[Entry]) -> Iterator[str]:
    before = call.services.games.at(game, news[0].seq - 1) if news[0].seq > 1 else None
    holders = [*(before.seats if before else ()), *(entry.event for entry in news)]
    return narrate_from(before, paced(news), viewer, _naming(call, holders), game.version)


def _table(call: Call, game: Game, viewer: Viewer) -> Iterator[str]:
    view, write = game_view(game, viewer), _naming(call, game.seats)
    yield from (describe(view), "")
    yield f"Seats: {', '.join(write.seat(*each) for each in enumerate(game.seats))}"
    if isinstance(viewer, int):
        guide = guide_view(game, viewer)
        advice = filter(None, [guide["prompt"], guide["duty"], guide["warning"]])
        yield " ".join([f"You have seat {viewer}.", *advice])
    if game.deal and (deadline := view["deal"]["deadline"]):
        yield f"The turn runs out at {deadline}."
    if view["legal_moves"]:
        yield from (f"move: {move}" for move in legal_moves(game))


def _naming(call: Call, holders: Iterable[object]) -> Formatter:
    """It writes the present names of the players in these seats and events."""
    ids = {player.id for each in holders if (player := getattr(each, "player", None))}
    profiles = call.services.store.players.profiles([*ids])
    return Formatter({each: profile.player.name for each, profile in profiles.items()})


def _next(call: Call, game: Game, seq: int) -> Iterator[str]:
    if game.status != "finished" or seq < game.version:
        kept = {name: call.query[name] for name in ("seat", "limit") if name in request.args}
        query = urlencode({"after": seq, "wait": MAX_WAIT_SECONDS, **kept})
        yield f"next: /v1/games/{game.id}/events?{query}"
