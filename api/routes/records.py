"""Signed records, and their keys."""

import json
from collections.abc import Iterator
from itertools import chain, islice

import orjson
from flask import Response, request

from rommi.domain.audit import make_record
from rommi.domain.game import Json
from rommi.domain.game_cache import yield_periodically
from rommi.domain.store import Store, lists

from ..http.call import Call
from ..http.replies import page
from ..http.resource import Resource
from ..schemas.records import RecordFilter
from .viewing import lists_for, require_finished

GAMES_AT_ONCE = 100
FORMS = ("application/x-ndjson", "text/plain")

resource = Resource("records", "Finished games, signed, to check without trusting the server.")


@resource.operation("GET /v1/games/{game_id}/record", errors=(409,), reply="Record")
def get_record(call: Call, game_id: str) -> Response:
    """The signed record of a finished game."""
    require_finished(call.services.games.load(game_id), "There is a record")
    return Response(_record(call.services.store, game_id), content_type="application/json")


@resource.operation(
    "GET /v1/records", query=RecordFilter(), reply="Record", media_type="application/x-ndjson"
)
def list_records(call: Call) -> Response:
    """Many records, one to a line, in the order in which their games ended.

    With `Accept: text/plain`, the same lines are labelled as text.
    """
    store = call.services.store
    game_ids = islice(_finished(store, lists_for(call), call.query), call.query.get("limit"))
    first = list(islice(game_ids, 1))  # Read now, while an absent store can still be a 503.
    lines = (_record(store, each) + b"\n" for each in chain(first, game_ids))
    # Client generators know no NDJSON, and leave out a reply that has no other form.
    return Response(lines, mimetype=request.accept_mimetypes.best_match(FORMS, FORMS[0]))


@resource.operation("GET /v1/keys", reply="KeyList")
def list_keys(call: Call) -> Response:
    """Every key that this server has signed with. Save the reply for `rommi verify --keys`."""
    public_keys = call.services.store.server.public_keys()
    return page([{"key_id": key_id, "public_key": key} for key_id, key in public_keys.items()])


def _record(store: Store, game_id: str) -> bytes:
    """In ASCII alone: a shell that saves it in another encoding must not break its signature."""
    record = make_record(list(yield_periodically(store.log.entries(game_id))))
    encoded = orjson.dumps(record)
    return encoded if encoded.isascii() else json.dumps(record, separators=(",", ":")).encode()


def _finished(store: Store, scopes: list[str], query: Json) -> Iterator[str]:
    position = lists.position_at(query.get("since", 0))
    while positions := store.lists.page(
        scopes,
        GAMES_AT_ONCE,
        statuses=["finished"],
        variant=query.get("variant"),
        beyond=position,
        newest_first=False,
    ):
        yield from map(lists.game_at, positions)
        position = positions[-1]
