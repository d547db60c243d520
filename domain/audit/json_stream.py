"""JSON objects from bytes, one at a time: a document, or one on each line."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, NoReturn

from ..game import Json
from .comparison import shown
from .errors import Unreadable

CHUNK = 1 << 18
# A game of 500 deals of 1,000 turns, the most that the rules allow, takes under half of each.
MAX_CHARACTERS = 256 << 20
MAX_VALUES = 16_000_000

Bytes = IO[bytes] | Iterator[bytes]

_NOT_BLANK = re.compile(r"[^\s\ufeff]")


def chunks_of(stream: Bytes) -> Iterator[bytes]:
    return iter(partial(stream.read, CHUNK), b"") if hasattr(stream, "read") else stream


def read_objects(stream: Bytes) -> Iterator[tuple[int, Json]]:
    """Each object, with the line on which it starts. Memory grows only with the largest."""
    text, line, parsed_length = "", 1, 0
    for more in chain(_decoded(chunks_of(stream)), [""]):
        text += more
        if more and len(text) < min(2 * parsed_length, MAX_CHARACTERS):
            continue  # Parsing again only when the text has doubled takes linear time.
        if len(text) > MAX_CHARACTERS or sum(map(text.count, "{[,")) > MAX_VALUES:
            raise Unreadable(f"It is too large: the JSON on line {line} is longer than any game.")
        done = 0
        while found := _NOT_BLANK.search(text, done):
            line, done = line + text.count("\n", done, found.start()), found.start()
            if not (parsed := _parse(text, done, line, is_all=not more)):
                break
            value, end = parsed
            yield line, value
            line, done = line + text.count("\n", done, end), end
        text, parsed_length = text[done:], len(text) - done


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    try:
        yield from codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
    except UnicodeError:
        raise Unreadable(
            "It is cut off, or not text in UTF-8 or UTF-16. Unpack it, or save it again as UTF-8."
        ) from None


def _parse(text: str, start: int, line: int, *, is_all: bool) -> tuple[Json, int] | None:
    """The object at `start` and where it ends, or None if that takes more text."""
    if text[start] != "{":
        found = shown(text[start : start + 20].splitlines()[0])
        raise Unreadable(f"Line {line} starts with {found}, where a JSON object should start.")
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        # No token spans two lines, so an error is certain once its line is whole.
        if not is_all and text.find("\n", error.pos) < 0:
            return None
        line += text.count("\n", start, error.pos)
        problem = f"is broken or cut off at column {error.colno}: {error.msg.removesuffix(' at')}"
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
