"""A finished game as one JSON document, with nothing hidden."""

import base64
from collections.abc import Sequence

from ..game import Json, event_view
from ..game.events import Entry, GameCreated, GameEnded, Signature

FORMAT = 1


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
