"""Signed records, and their keys."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from flask import Response, request

from rommi.domain.audit.record import record_text
from rommi.domain.game import Refusal
from rommi.domain.pacing import paced, pause
from rommi.domain.store import Store, lists

from ..http.call import Call
from ..http.replies import page
from ..http.resource import Resource
from ..schemas.records import RecordFilter
from ..streams.sse import open_watch
from .listing import lists_for, matches, needs_post_filter, upper_bound
from .viewing import require_finished

GAMES_AT_ONCE = 100
WHOLE_RECORD_EVENTS = 5000
FORMS = ("application/x-ndjson", "text/plain")

resource = Resource("records", "Finished games, signed, to check without trusting the server.")


@resource.operation("GET /v1/games/{game_id}/record", errors=(409,), reply="Record")
def get_record(call: Call, game_id: str) -> Response:
    """The signed record of a finished game."""
    require_finished(game := call.services.games.load(game_id), "There is a record")
    pieces = _record(call.services.store, game_id)
    # A short record is sent whole: it has a Content-Length, and an outage can still be a 503.
    body = b"".join(pieces) if game.version <= WHOLE_RECORD_EVENTS else _prefetch_first(pieces)
    return Response(body, content_type="application/json")


@resource.operation(
    "GET /v1/records", query=RecordFilter(), reply="Record", media_type="application/x-ndjson"
)
def list_records(call: Call) -> Response:
    """Many records, one to a line, in the order in which their games ended.

    With `Accept: text/plain`, the same lines are labelled as text.
    """
    game_ids = _matching(call) if needs_post_filter(call) else _finished(call)
    lines = _prefetch_first(_lines(call.services.store, islice(game_ids, call.query.get("limit"))))
    # Client generators know no NDJSON, and leave out a reply that has no other form.
    return Response(lines, mimetype=request.accept_mimetypes.best_match(FORMS, FORMS[0]))


@resource.operation("GET /v1/keys", reply="KeyList")
def list_keys(call: Call) -> Response:
    """Every key that this server has signed with. Save the reply for `rommi verify --keys`."""
    public_keys = call.services.store.public_keys.all()
    return page([{"key_id": key_id, "public_key": key} for key_id, key in public_keys.items()])


def _prefetch_first(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The first piece is read now, while an absent store or archive can still be a 503."""
    return chain(list(islice(pieces, 1)), pieces)


def _record(store: Store, game_id: str) -> Iterator[bytes]:
    return record_text(paced(store.log.entries(game_id)))


def _lines(store: Store, game_ids: Iterable[str]) -> Iterator[bytes]:
    for game_id in game_ids:
        yield from _record(store, game_id)
        yield b"\n"


def _finished(call: Call) -> Iterator[str]:
    query, scopes, until = call.query, lists_for(call), upper_bound(call)
    position = lists.position_at(query.get("since", 0))
    while positions := call.services.store.lists.page(
        scopes,
        GAMES_AT_ONCE,
        statuses=["finished"],
        variant=query.get("variant"),
        beyond=position,
        newest_first=False,
    ):
        for position in positions:
            if until is not None and position >= until:
                return
            yield lists.game_at(position)


def _matching(call: Call) -> Iterator[str]:
    """It can go long without writing, so it counts as a stream, which ends at a hang-up."""
    with closing(open_watch(call, "records")) as watch:
        for game_id in _finished(call):
            if watch.ended:
                raise Refusal("busy", "The search was interrupted. Send the request again.")
            pause()
            if matches(call, call.services.games.load(game_id)):
                yield game_id
