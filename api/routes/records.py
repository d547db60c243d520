"""Signed records, and their keys."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice

from flask import Response, request

from rommi.domain.audit.record import record_text
from rommi.domain.game import Refusal
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.pacing import paced, pause
from rommi.domain.services.record_names import named
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, lists

from ..http.call import Call
from ..http.downloads import download
from ..http.replies import page
from ..http.resource import Resource
from ..schemas.records import RecordFilter
from ..streams.sse import open_watch
from .listing import lists_for, matches, needs_post_filter
from .viewing import require_finished

GAMES_AT_ONCE = 100
WHOLE_RECORD_EVENTS = 5000
FORMS = ("application/x-ndjson", "text/plain")

resource = Resource("records", "Finished games, signed, to check without trusting the server.")


@resource.operation(
    "GET /v1/games/{game_id}/record", access="anybody", errors=(409,), reply="Record"
)
def get_record(call: Call, game_id: str) -> Response:
    """The signed record of a finished game."""
    require_finished(game := call.services.games.load(game_id), "There is a record")
    pieces = _record(call.services.store, game_id)
    if game.version > WHOLE_RECORD_EVENTS:
        return download(call.environ, pieces, "application/json")
    # A short record is sent whole: it has a Content-Length, and an outage can still be a 503.
    return Response(b"".join(pieces), content_type="application/json")


@resource.operation(
    "GET /v1/records",
    access="anybody",
    query=RecordFilter(),
    reply="Record",
    media_type="application/x-ndjson",
    text="The same lines, labelled as text.",
)
def list_records(call: Call) -> Response:
    """Many records, one to a line, in the order in which their games ended."""
    game_ids = _matching(call) if needs_post_filter(call) else _finished(call)
    lines = _lines(call.services.store, islice(game_ids, call.query.get("limit")))
    # Client generators know no NDJSON, and leave out a reply that has no other form.
    return download(call.environ, lines, request.accept_mimetypes.best_match(FORMS, FORMS[0]))


@resource.operation("GET /v1/keys", access="anybody", reply="KeyList")
def list_keys(call: Call) -> Response:
    """Every key that this server has signed with. Save the reply for `rommi verify --keys`."""
    public_keys = call.services.store.public_keys.all()
    return page([{"key_id": key_id, "public_key": key} for key_id, key in public_keys.items()])


def _record(store: Store, game_id: str) -> Iterator[bytes]:
    return record_text(named(store, paced(store.log.entries(game_id))))


def _lines(store: Store, game_ids: Iterable[str]) -> Iterator[bytes]:
    for game_id in game_ids:
        pause()
        with suppress(UnknownVariant):
            yield from _record(store, game_id)
            yield b"\n"


def _finished(call: Call) -> Iterator[str]:
    """The games that had ended when the request came, each once no earlier one can appear."""
    query, scopes = call.query, lists_for(call)
    position = lists.position_at(query.get("since", 0))
    until = lists.position_at(min(query.get("until", math.inf), now() + 1))
    while True:
        settled = lists.position_at(now() - lists.SETTLE_MS)
        listed = call.services.store.lists.page(
            scopes,
            GAMES_AT_ONCE,
            statuses=["finished"],
            variant=query.get("variant"),
            beyond=position,
            newest_first=False,
        )
        if ready := [each for each in listed if each < min(settled, until)]:
            yield from map(lists.game_at, ready)
            position = ready[-1]
        elif settled < until and (listed or "until" in query):
            time.sleep((lists.time_at(until) - lists.time_at(settled)) / 1000)
        else:
            return


def _matching(call: Call) -> Iterator[str]:
    """It can go long without writing, so it counts as a stream, which ends at a hang-up."""
    with closing(open_watch(call, "records")) as watch:
        for game_id in _finished(call):
            if watch.ended:
                raise Refusal("busy", "The search was interrupted. Send the request again.")
            pause()
            with suppress(UnknownVariant):
                if matches(call, call.services.games.load(game_id)):
                    yield game_id
