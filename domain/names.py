"""What may be a player's name or the label of a token, and which names look alike."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from precis_i18n.unicode import UnicodeData

from .bots import BOTS
from .store.players import DELETED_NAME

MAX_NAME_LENGTH = 64

# These reorder the text that follows them, so a name could rewrite the line that it stands in.
_DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
# Letters and symbols that are drawn as blanks: Hangul fillers, an empty Braille cell, a null note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_RESERVED = (*BOTS, *(f"bot:{name}" for name in BOTS), DELETED_NAME)
_UNICODE = UnicodeData()


def checked_name(text: str) -> str:
    """The name without the blanks around it, or a `ValueError` that says what is wrong."""
    for letter in text:
        if (
            unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
            or letter in _DIRECTION_CONTROLS
        ):
            raise ValueError(
                "A name cannot have tabs, line breaks or other control characters "
                f"(this one has U+{ord(letter):04X})."
            )
    name = text.strip()
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name can have {MAX_NAME_LENGTH} characters at most.")
    if all(map(_is_invisible, name)):
        raise ValueError("A name needs a character that can be seen.")
    return name


def checked_player_name(text: str) -> str:
    """Like `checked_name`, for a name that a player is about to take."""
    keys = name_keys(name := checked_name(text))
    for reserved in _RESERVED:
        if keys & name_keys(reserved):
            whose = "a deleted account" if reserved == DELETED_NAME else "a built-in bot"
            raise ValueError(f'That looks like "{reserved}", the name of {whose}. Choose another.')
    return name


def name_keys(name: str) -> set[str]:
    """Two names look alike if they share a key.

    That holds if they are one nickname (RFC 8266), or have one skeleton (UTS 39). One key cannot
    serve both: `Ian` is like `ian` and like `lan`, which are not like each other.
    """
    return {_skeleton(_folded(each)) for each in (name, _skeleton(name))}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _skeleton(text: str) -> str:
    """It also leaves out spaces, since some are too thin to see."""
    for _ in range(2):  # A prototype of several letters can contain one that has a prototype.
        text = _drawn(unicodedata.normalize("NFD", text)).translate(_prototypes())
    return "".join(unicodedata.normalize("NFD", text).split())


def _drawn(text: str) -> str:
    return "".join(
        letter
        for letter in text
        if not (letter in _BLANKS or _UNICODE.default_ignorable(ord(letter)))
    )


@cache
def _prototypes() -> dict[int, str]:
    """The package lists each pair both ways round, so a prototype is the one with most partners."""
    prototypes = {}
    for text, partners in confusables_data.items():
        group = [text, *(partner["c"] for partner in partners)]
        prototype = max(group, key=_rank)
        if len(letter := _drawn(text)) == 1:  # Those written right to left come between marks.
            prototypes[ord(letter)] = _drawn(prototype)
    return prototypes


def _rank(text: str) -> tuple[int, int, str]:
    return len(confusables_data[text]), len(_drawn(text)), text


def _is_invisible(letter: str) -> bool:
    """Marks count as invisible: alone they have nothing to sit on, and many are never drawn."""
    return letter in _BLANKS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")
