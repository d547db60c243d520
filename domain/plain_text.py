"""Wording for messages, and text from outside, such as a name, made safe for a terminal."""

import unicodedata

_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Controls, direction marks, surrogates, line breaks.
_JOINERS = "\u200c\u200d"  # Persian and emoji need them, and they move nothing.


def printable(text: str, longest: int | None = None) -> str:
    """The text on one line, with whatever a terminal would act on spelled out."""
    if longest is not None and len(text) > longest:
        text = f"{text[:longest]}..."
    return text if text.isprintable() else "".join(map(_spelled, text))


def _spelled(character: str) -> str:
    if unicodedata.category(character) in _UNSAFE and character not in _JOINERS:
        return character.encode("unicode_escape").decode()
    return character


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
