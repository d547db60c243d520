"""Text from outside, such as a player's name, made safe for a terminal."""

import io
import sys
import unicodedata

from rich.console import Console

_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Controls, direction marks, surrogates, line breaks.
_JOINERS = "\u200c\u200d"  # Persian and emoji need them, and they move nothing.


def printable(text: str, longest: int | None = None) -> str:
    """The text on one line, with whatever a terminal would act on spelled out."""
    if longest is not None and len(text) > longest:
        text = f"{text[:longest]}..."
    return text if text.isprintable() else "".join(map(_spelled, text))


def plain_console(*, stderr: bool = False) -> Console:
    """A console that finds no markup in text, breaks no line, and survives any encoding."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def _spelled(character: str) -> str:
    if unicodedata.category(character) in _UNSAFE and character not in _JOINERS:
        return character.encode("unicode_escape").decode()
    return character
