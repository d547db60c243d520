"""A finished game as one JSON document, with nothing hidden."""

import base64
from collections.abc import Iterator, Sequence

from ..game import Json, event_view
from ..game.events import Entry, GameCreated, GameEnded, Signature
from .comparison import shown
from .errors import NewerRecord, Unreadable
from .json_stream import Bytes, read_objects

FORMAT = 1
FIELDS = ("format", "game", "events", "signature")


def make_record(entries: Sequence[Entry]) -> Json:
    """The record of a whole log. Its `signature` is null if no server signed the game."""
    record, ending = unsigned_record(entries), entries[-1].event
    assert isinstance(ending, GameEnded)
    return record | {"signature": ending.signature and signature_view(ending.signature)}


def unsigned_record(entries: Sequence[Entry]) -> Json:
    """The part of a record that its signature covers."""
    if not entries or not isinstance(created := entries[0].event, GameCreated):
        raise ValueError("A record needs the whole log, from game_created on.")
    if not isinstance(entries[-1].event, GameEnded):
        raise ValueError("Only a finished game has a record.")
    events = [event_view(entry, "all") for entry in entries]
    return {"format": FORMAT, "game": created.game, "events": events}


def signature_view(signature: Signature) -> Json:
    return {"key_id": signature.key_id, "value": base64.b64encode(signature.value).decode()}


def read_records(stream: Bytes) -> Iterator[Json]:
    """One record, or many (NDJSON), as they arrive. Raises `Unreadable` at anything else."""
    line = None
    for line, value in read_objects(stream):
        yield require_record(value, "It" if line == 1 else f"Line {line}")
    if line is None:
        raise Unreadable("It is empty.")


def require_record(value: object, subject: str = "It") -> Json:
    """The value, if it has the outline of a record. Whether it is true is another question."""
    if not isinstance(value, dict):
        raise Unreadable(f"{subject} is not a record, which is a JSON object.")
    if type(newer := value.get("format")) is int and newer > FORMAT:
        raise NewerRecord("format", newer, FORMAT)
    if problem := _outline_problem(value):
        raise Unreadable(f"{subject} is not a record: {problem}")
    return value


def _outline_problem(value: Json) -> str | None:
    if "detail" in value and "events" not in value:
        return f'it lacks "events", and is the server\'s error {shown(value["detail"])}.'
    if missing := [shown(name) for name in FIELDS if name not in value and name != "signature"]:
        return f"it lacks {', '.join(missing)}. Records come from GET /v1/games/ID/record."
    if type(value["format"]) is not int or value["format"] != FORMAT:
        return f'its "format" is {shown(value["format"])}, and this Rommi reads only {FORMAT}.'
    if not isinstance(value["game"], str):
        return 'its "game" is not the id of a game.'
    return None if isinstance(value["events"], list) else 'its "events" is not a list.'
