"""What may be a player's name or the label of a token."""

import unicodedata

from .bots import BOTS
from .look_alikes import BLANKS, name_keys
from .store.players import DELETED_NAME

MAX_NAME_LENGTH = 64

# These reorder the text that follows them, so a name could rewrite the line that it stands in.
_DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
_RESERVED = (*BOTS, *(f"bot:{name}" for name in BOTS), DELETED_NAME)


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


def _is_invisible(letter: str) -> bool:
    """Marks count as invisible: alone they have nothing to sit on, and many are never drawn."""
    return letter in BLANKS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")
