"""A finished game or tournament as one JSON document, with nothing hidden."""

import base64
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import msgspec

from .. import tournament
from ..batches import batches
from ..game import Json, event_view
from ..game.events import Entry, GameCreated, GameEnded, Signature
from ..tournament.events import TournamentCreated, TournamentEnded
from .comparison import shown
from .errors import NewerRecord, Unreadable
from .json_stream import Bytes, read_objects
from .names import NAMES_SINCE, has_names, name_view

FORMAT = 2
FIELDS = {
    1: ("format", "game", "events", "signature"),
    2: ("format", "game", "events", "names", "signature"),
}
EVENTS_AT_ONCE = 100

End = GameEnded | TournamentEnded
"""The events that carry a signature."""


def make_record(entries: Sequence[Entry]) -> Json:
    """The record of a whole log. Its `signature` is null if no server signed the game."""
    parts = RecordParts(entries)
    return parts.heading | {"events": [event for batch in parts for event in batch]} | parts.ending


def record_text(entries: Iterable[Entry]) -> Iterator[bytes]:
    """`make_record` as JSON, piece by piece.

    It is ASCII alone: a shell that saves it in another encoding must not break its signature.
    """
    parts = RecordParts(entries)
    before = _ascii_json(parts.heading)[:-1] + b',"events":['
    for batch in parts:
        yield before + _ascii_json(batch)[1:-1]
        before = b","
    yield b"]," + _ascii_json(parts.ending)[1:]


class RecordParts:
    """A record in bounded memory. Iterating reads the log, and gives its events in batches."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        remaining = iter(entries)
        first = next(remaining, None)
        self._view: Callable[[Entry], Json]
        match first:
            case Entry(event=GameCreated() as created):
                # A `Table` has no accounts whose names could leave, and logs every time as 0.
                commits = created.rules_version >= NAMES_SINCE and first.at > 0
                self.heading: Json = {"format": 2 if commits else 1, "game": created.game}
                self._view = lambda entry: event_view(entry, "all")
            case Entry(event=TournamentCreated(tournament=tournament_id)):
                # A verifier that knows only format 1 knows no tournament, so it has to upgrade.
                self.heading = {"format": 2, "tournament": tournament_id}
                self._view = tournament.event_view
            case _:
                raise ValueError("A record needs the whole log, from game_created on.")
        self.names: dict[int, Json] = {}  # By `seq`, of the events so far.
        self._last, self._entries = first, chain([first], remaining)

    def __iter__(self) -> Iterator[list[Json]]:
        for batch in batches(self._entries, EVENTS_AT_ONCE):
            self._last = batch[-1]
            self.names |= {item["seq"]: item for item in map(name_view, batch) if item}
            yield [*map(self._view, batch)]
        if not isinstance(self._last.event, End):
            raise ValueError("Only a finished game has a record.")

    @property
    def ending(self) -> Json:
        """The fields that follow the events, once those have been read."""
        names = {"names": [*self.names.values()]} if has_names(self.heading) else {}
        return names | {"signature": _signature_in(self._last)}


def _ascii_json(value: object) -> bytes:
    encoded = msgspec.json.encode(value)
    return encoded if encoded.isascii() else json.dumps(value, separators=(",", ":")).encode()


def _signature_in(last: Entry) -> Json | None:
    assert isinstance(last.event, End)
    return signature_view(last.event.signature) if last.event.signature else None


def signature_view(signature: Signature) -> Json:
    return {"key_id": signature.key_id, "value": base64.b64encode(signature.value).decode()}


def read_records(stream: Bytes) -> Iterator[Json]:
    """One record, or many (NDJSON), as they arrive. Raises `Unreadable` at anything else."""
    line = None
    for line, value in read_objects(stream):
        yield require_record(value, "It" if line == 1 else f"Line {line}", kind_of(value))
    if line is None:
        raise Unreadable("It is empty.")


def require_record(value: object, subject: str = "It", kind: str = "game") -> Json:
    """The value, if it has the outline of a record. Whether it is true is another question."""
    if not isinstance(value, dict):
        raise Unreadable(f"{subject} is not a record, which is a JSON object.")
    if type(newer := value.get("format")) is int and newer > FORMAT:
        raise NewerRecord("format", newer, FORMAT)
    if problem := _outline_problem(value, kind):
        raise Unreadable(f"{subject} is not a record: {problem}")
    return value


def kind_of(record: object) -> str:
    """`game` or `tournament`, which is also the field with its id."""
    fields = record if isinstance(record, dict) else {}
    return "tournament" if "tournament" in fields and "game" not in fields else "game"


def _outline_problem(value: Json, kind: str) -> str | None:
    if "detail" in value and "events" not in value:
        return f'it lacks "events", and is the server\'s error {shown(value["detail"])}.'
    if missing := [shown(name) for name in ("format", kind, "events") if name not in value]:
        return f"it lacks {', '.join(missing)}. Records come from GET /v1/games/ID/record."
    if type(value["format"]) is not int or value["format"] not in FIELDS:
        return f'its "format" is {shown(value["format"])}, and this Rommi reads only 1 to {FORMAT}.'
    if not isinstance(value[kind], str):
        return f'its "{kind}" is not the id of a {kind}.'
    return None if isinstance(value["events"], list) else 'its "events" is not a list.'
