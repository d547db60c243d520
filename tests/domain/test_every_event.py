"""A new event needs its place in evolve, the views, the codec, the schemas and the narration."""

import pytest

from rommi.api.schemas.events import EVENT_SCHEMAS
from rommi.domain.audit import make_record, verify
from rommi.domain.game import event_view, events
from rommi.domain.narration import narrate
from rommi.domain.store import codec
from tests.domain.audit.games import GAMES, log_of

KINDS = [kind for kind in vars(events).values() if isinstance(getattr(kind, "type", None), str)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.type)
def test_an_event_is_handled_everywhere(kind):
    found = [
        (log, entry) for log in map(log_of, GAMES) for entry in log if type(entry.event) is kind
    ]
    assert found, f"Add a game with a {kind.type} to tests/domain/audit/games.py."
    log, entry = found[0]

    assert verify(make_record(log)).ok  # So it is decided, evolved and traced to its command.
    assert codec.entry_from(entry.seq, codec.unpack(codec.pack(codec.row_from(entry)))) == entry
    schema, view = EVENT_SCHEMAS[kind.type], event_view(entry, "all")
    assert {name for name, field in schema.fields.items() if field.required} <= view.keys()
    assert view.keys() <= schema.fields.keys()
    assert any(line.split()[:1] == [str(entry.seq)] for line in narrate(log, "all"))
