"""JSON objects from a stream of bytes, one at a time, however they were laid out and encoded."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NoReturn, Protocol

from ..game import Json
from .comparison import shown
from .errors import Unreadable

CHUNK = 1 << 18
# A game of 500 deals of 1,000 turns, the most that the rules allow, takes under half of each.
MAX_CHARACTERS = 256 << 20
MAX_VALUES = 16_000_000
# Only events make a record long, so other JSON is refused long before it reaches those limits.
# These are several times what an average event takes, even if it is deeply indented.
CHARACTERS_PER_EVENT = 4096
VALUES_PER_EVENT = 128
SPARE_EVENTS = 1000

_BLANKS = re.compile(r"[\s\ufeff]*")
_SEQ = re.compile(r'"seq"\s*:\s*(\d{1,9})')
_HALF_A_TOKEN = re.compile(r"[\w\\.+-]{0,12}\s*")


class Bytes(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_objects(stream: Bytes) -> Iterator[tuple[int, Json]]:
    """Each object, with the line on which it starts. Memory grows only with the largest."""
    chunks = _decoded(stream)
    text, start, line = "", 0, 1
    while True:
        blanks = _BLANKS.match(text, start)
        assert blanks is not None
        line, start = line + text.count("\n", start, blanks.end()), blanks.end()
        if start < len(text) and (parsed := _parse(text, start, line)):
            value, end = parsed
            yield line, value
            line, start = line + text.count("\n", start, end), end
        elif longer := _extended(text[start:], chunks, line):
            text, start = longer, 0
        elif start < len(text):
            raise Unreadable(f"It is cut off: the JSON that starts on line {line} never ends.")
        else:
            return


def _decoded(stream: Bytes) -> Iterator[str]:
    chunk = b""
    while len(chunk) < 4 and (more := stream.read(CHUNK)):
        chunk += more
    encoding = json.detect_encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)()
    while chunk:
        try:
            yield decoder.decode(chunk)
        except UnicodeError:
            raise Unreadable(
                "It is not text in UTF-8 or UTF-16. Unpack it, or save it again as UTF-8."
            ) from None
        chunk = stream.read(CHUNK)


def _extended(text: str, chunks: Iterator[str], line: int) -> str | None:
    """Read until the text has doubled, which keeps the repeated parsing linear overall."""
    _require_events(text, line)
    parts, length = [text], len(text)
    for chunk in chunks:
        parts.append(chunk)
        length += len(chunk)
        if length > min(2 * len(text), MAX_CHARACTERS):
            break
    if length == len(text):
        return None
    longer = "".join(parts)
    if len(text) > MAX_CHARACTERS or _count_values(longer) > MAX_VALUES:
        raise Unreadable(f"It is too large: the JSON on line {line} is longer than any game.")
    return longer


def _require_events(text: str, line: int) -> None:
    """Refuse the start of an object that is too long for the different events that it has."""
    needed = max(len(text) // CHARACTERS_PER_EVENT, _count_values(text) // VALUES_PER_EVENT)
    seen: set[str] = set()
    events = _SEQ.finditer(text)
    while len(seen) + SPARE_EVENTS < needed:
        if (event := next(events, None)) is None:
            raise Unreadable(
                f"It is too large: the JSON on line {line} has too few events for its size."
            )
        seen.add(event[1])


def _count_values(text: str) -> int:
    return sum(map(text.count, "{[,"))


def _parse(text: str, start: int, line: int) -> tuple[Json, int] | None:
    """The object at `start` and where it ends, or None if the text ends first."""
    if text[start] != "{":
        found = shown(text[start : start + 20].splitlines()[0])
        raise Unreadable(f"Line {line} starts with {found}, where a JSON object should start.")
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or _HALF_A_TOKEN.fullmatch(text, error.pos):
            return None
        line += text.count("\n", start, error.pos)
        problem = f"is broken at column {error.colno}: {error.msg.removesuffix(' at')}"
    except RecursionError:
        problem = "is nested too deeply"
    except Unreadable as error:
        problem = str(error)
    except ValueError:
        problem = "has a number with thousands of digits"
    raise Unreadable(f"The JSON on line {line} {problem}.")


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> Json:
    """Parsers disagree on which repeated key counts, so two readers could see different games."""
    value = dict(pairs)
    if len(value) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable(f"has the key {shown(repeated)} twice in one object")
    return value


def _no_constant(name: str) -> NoReturn:
    raise Unreadable(f"holds {name}, which JSON does not have")


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeated_keys, parse_constant=_no_constant)
