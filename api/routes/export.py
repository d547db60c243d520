"""One file with all that the server holds about the caller. It is written as it is read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from flask import Response
from msgspec.json import encode

from rommi.domain.audit.record import record_text
from rommi.domain.batches import batches
from rommi.domain.game import Json, event_view
from rommi.domain.game.events import Entry
from rommi.domain.game.times import format_time
from rommi.domain.pacing import paced, pause
from rommi.domain.services.record_names import named
from rommi.domain.services.write_path import now
from rommi.domain.store import lists
from rommi.domain.store.admin_log import GAME_ACTS
from rommi.domain.store.log_reader import NO_END
from rommi.domain.store.tournaments import tournaments_of
from rommi.domain.tournament import Tournament

from ..http.call import Call
from ..http.downloads import download
from ..http.resource import Resource
from .friends import blocked_views
from .players import full_profile_view
from .ratings import change_views
from .tokens import recovery_view, token_views
from .tournaments import shown_tournament
from .viewing import shown_to_caller
from .webhooks import webhook_view

FORMAT = 1
ITEMS_AT_ONCE = 100
PIECE_BYTES = 64 * 1024

Text = Iterable[bytes]  # One JSON value, in pieces.

resource = Resource("export", "Taking your data with you.")


@resource.operation("GET /v1/players/me/export", access="account", reply="Export")
def export_me(call: Call) -> Response:
    """All that the server holds about you, as one file. One that is cut off is not valid JSON."""
    response = download(call.environ, _joined(_export(call)), "application/json")
    response.headers["Content-Disposition"] = f'attachment; filename="rommi-{call.player.id}.json"'
    return response


def _export(call: Call) -> Text:
    """Unfinished games come before the records, so that one which ends meanwhile is not missed."""
    store = call.services.store
    account = {
        "format": FORMAT,
        "exported_at": format_time(now()),
        "profile": full_profile_view(call, call.player.id),
        "names": store.played_names.of(call.player.id).names,
        "tokens": token_views(call),
        "recovery": recovery_view(call),
        "webhook": webhook_view(call),
        "blocks": blocked_views(call),
    }
    yield from _object(
        account,
        rating_changes=_each_encoded(_rating_changes(call)),
        unfinished_games=_unfinished_games(call),
        records=(_record(call, each) for each in _finished(call)),
        reviews=([review] for each in _finished(call) if (review := store.reviews.get(each))),
        tournaments=_each_encoded(shown_tournament(call, each) for each in _tournaments(call)),
        tournament_records=(
            _record(call, each.id, each.version) for each in _tournaments(call) if each.has_record
        ),
        operator_acts=_each_encoded(_operator_acts(call)),
    )
    yield b"\n"


def _rating_changes(call: Call) -> Iterator[Json]:
    ratings, competitor = call.services.store.ratings, f"player:{call.player.id}"
    for variant, standing in ratings.of(competitor).items():
        numbers = range(1, standing.games + 1)
        for start in range(0, len(numbers), ITEMS_AT_ONCE):
            changes = ratings.history(variant, competitor, numbers[start : start + ITEMS_AT_ONCE])
            yield from ({"variant": variant} | each for each in change_views(call, changes[::-1]))


def _unfinished_games(call: Call) -> Iterator[Text]:
    for game_id in _listed(call, lists.own_scopes(call.player.id), lists.UNFINISHED):
        game = call.services.games.load(game_id)
        if game.status != "finished":
            seat = game.seat_of(call.player.id)
            entries = call.services.store.log.entries(game_id, up_to=game.version)
            events = _each_encoded(_with_present_names(call, entries, seat))
            yield _object({"game": shown_to_caller(call, game)}, events=events)


def _with_present_names(call: Call, entries: Iterable[Entry], seat: int | None) -> Iterator[Json]:
    for batch in batches(entries, ITEMS_AT_ONCE):
        call.services.names.in_events(events := [event_view(entry, seat) for entry in batch])
        yield from events


def _operator_acts(call: Call) -> Iterator[Json]:
    log = call.services.store.admin_log
    acts = [act for act in paced(log) if act.target == call.player.id or act.act in GAME_ACTS]
    targets = {act.target for act in acts}
    own = {call.player.id, *targets.intersection(_finished(call) if targets else ())}
    for act in acts:
        if act.target in own:
            reason = None if act.act in GAME_ACTS else act.reason
            yield {
                "at": format_time(act.at),
                "act": act.act,
                "target": act.target,
                "reason": reason,
            }


def _finished(call: Call) -> Iterator[str]:
    return _listed(call, lists.own_scopes(call.player.id), ["finished"])


def _tournaments(call: Call) -> Iterator[Tournament]:
    ids = _listed(call, [tournaments_of(call.player.id)], lists.STATUSES)
    return map(call.services.tournaments.load, ids)


def _record(call: Call, log_id: str, version: int = NO_END) -> Text:
    store = call.services.store
    return record_text(named(store, paced(store.log.entries(log_id, up_to=version))))


def _listed(call: Call, scopes: list[str], statuses: Sequence[str]) -> Iterator[str]:
    page, beyond = call.services.store.lists.page, None
    while found := page(
        scopes, ITEMS_AT_ONCE, statuses=statuses, beyond=beyond, newest_first=False
    ):
        for beyond in found:
            pause()
            yield lists.game_at(beyond)


def _each_encoded(values: Iterable[Json]) -> Iterator[Text]:
    return ([encode(value)] for value in paced(values))


def _object(fields: Json, **arrays: Iterable[Text]) -> Text:
    """The object with these fields, and after them these arrays."""
    yield encode(fields)[:-1]
    for name, items in arrays.items():
        yield b",%b:[" % encode(name)
        for index, item in enumerate(items):
            yield from chain([b","], item) if index else item
        yield b"]"
    yield b"}"


def _joined(pieces: Text) -> Iterator[bytes]:
    """Fewer writes, and an outage at the start of the file is still a 503."""
    held = bytearray()
    for piece in pieces:
        held += piece
        if len(held) >= PIECE_BYTES:
            yield bytes(held)
            held.clear()
    yield bytes(held)
