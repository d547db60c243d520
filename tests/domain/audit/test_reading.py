import codecs
import json
from io import BytesIO
from itertools import islice

import pytest

from rommi.domain.audit import Unreadable, json_stream, read_keys, read_records, verify
from tests.domain.audit.games import KEY, KEYS, record_of, text_of

LAYOUTS = {
    "compact": lambda value: json.dumps(value, separators=(",", ":")),
    "indented": lambda value: json.dumps(value, indent=4, ensure_ascii=False),
    "sorted": lambda value: json.dumps(value, sort_keys=True),
    "crlf": lambda value: json.dumps(value, indent=1, ensure_ascii=False).replace("\n", "\r\n"),
}
ENCODINGS = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
}


class Trickle(BytesIO):
    """A stream that splits tokens and characters."""

    def read(self, size):
        return super().read(min(size, 5))


class Endless:
    def __init__(self, start, filler):
        self.chunk, self.filler, self.reads = start, filler, 0

    def read(self, size):
        self.reads += 1
        chunk, self.chunk = self.chunk, self.filler
        return chunk


def complaint(data, read=read_records):
    with pytest.raises(Unreadable) as error:
        list(read(BytesIO(data) if isinstance(data, bytes) else data))
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_layout_and_encoding_change_nothing(layout, encode):
    saved, keys = (encode(f"{layout(value)}\r\n") for value in (record_of("resigned"), KEYS))
    records = list(read_records(Trickle(saved + saved)))
    assert records == [record_of("resigned")] * 2
    assert verify(records[0], read_keys(BytesIO(keys))).signed_by == KEY.key_id


def test_many_records_are_read_as_they_come():
    line = text_of("resigned").encode() + b"\n"
    stream = Endless(line, line)
    assert len(list(islice(read_records(stream), 100))) == 100
    assert stream.reads == 100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_anywhere_is_called_cut_off(encoding):
    data = text_of("resigned").replace("ë", "\\u00eb", 1).encode(encoding)
    for length in range(4, len(data), 1 if encoding == "utf-8" else 7):
        assert "cut off" in complaint(data[:length])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"{}", 'lacks "format", "game", "events"'),
        (b'{"format": 1, "game": "g"}', 'lacks "events"'),
        (b'{"format": 3, "game": "g", "events": []}', "upgrade Rommi"),
        (b'{"format": true, "game": "g", "events": []}', "reads only 1"),
        (b'{"format": 1, "game": 7, "events": []}', '"game" is not'),
        (b'{"format": 1, "game": "g", "events": {}}', '"events" is not a list'),
        (b'{"code": "not_found", "detail": "No such game."}', "No such game."),
        (b"<!doctype html>\n<html>", 'starts with "<!doctype html>"'),
        (b"[" * 5000, "where a JSON object should start"),
        (b'{"events":' + b"[" * 100_000, "nested too deeply"),
        (b'{"format": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b'{"format": NaN}', "NaN"),
        (b'{"events": [{"seat": 0, "seat": 1}]}', 'key "seat" twice'),
        (b'{\n"format": 1\n"game": "g"}', "line 3 is broken or cut off at column 1"),
        (b'{"game": "Zo\xeb"}', "UTF-8"),
        (b"\x1f\x8b\x08\x08", "Unpack it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_gets_one_line(data, words):
    assert words in complaint(data)


def test_the_line_of_a_bad_record_is_named():
    good = text_of("cancelled").encode() + b"\n"
    assert complaint(Trickle(good + b"\n" + good + b"{}")).startswith("Line 4 is not a record")
    assert "line 2 is broken or cut off" in complaint(good + good[:50])


@pytest.mark.parametrize(("limit", "filler"), [("MAX_CHARACTERS", b" "), ("MAX_VALUES", b"[],")])
def test_an_endless_record_is_given_up(monkeypatch, limit, filler):
    monkeypatch.setattr(json_stream, limit, 10_000)
    assert "too large" in complaint(Endless(b'{"events": [', filler * 1000))


@pytest.mark.parametrize("field", ["type", "rules", "seats", "setup", "extra"])
def test_deep_nesting_inside_an_event_is_a_fault_like_any_other(field):
    record, nested = record_of("packs"), []
    for _ in range(5000):
        nested = [nested]
    record["events"][0][field] = {"deals": nested}
    assert verify(record, KEYS).fault.seq == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no key"),
        (b'{"items": []}', "no key"),
        (b'{"format": 1}', 'lacks "items"'),
        (b'{"items": [{"key_id": "k", "public_key": "AAAA"}]}', "32 bytes in Base64"),
    ],
)
def test_what_is_no_list_of_keys_gets_one_line(data, words):
    assert words in complaint(data, read_keys)
