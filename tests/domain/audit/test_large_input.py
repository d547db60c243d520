"""Hundreds of megabytes that are no record are refused after the first few."""

import json
from io import BytesIO

import pytest

from rommi.domain.audit import Unreadable, json_stream, read_records
from tests.domain.audit.games import record_of

RECORD_START = b'{"format": 1, "game": "g", "events": ['


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b'{"text": "', b"a"),
        (b"{", b" "),
        (b'{"rows": [', b'{"id": 1, "name": "north"},'),
        (RECORD_START, b"[],"),
        (RECORD_START, b'{"seq": 1, "type": "turn_passed"},'),
    ],
    ids=["string", "blanks", "other data", "lists", "one event repeated"],
)
def test_little_is_read_of_what_is_no_record(start, filler):
    stream = BytesIO(start + filler * (20_000_000 // len(filler)))

    with pytest.raises(Unreadable, match="too few events for its size"):
        list(read_records(stream))

    assert stream.tell() < 9_000_000


@pytest.mark.parametrize("indent", [None, 16])
def test_a_records_events_pay_for_its_size(monkeypatch, indent):
    monkeypatch.setattr(json_stream, "SPARE_EVENTS", 5)
    record = record_of("packs")
    events = enumerate(record["events"] * (20_000 // len(record["events"])), 1)
    record["events"] = [event | {"seq": seq} for seq, event in events]

    assert list(read_records(BytesIO(json.dumps(record, indent=indent).encode()))) == [record]
