"""What may be a player's name, or the label of a token."""

import unicodedata

MAX_NAME_LENGTH = 64

# These reorder the text that follows them, so a name could rewrite the line that it stands in.
_DIRECTION_CONTROLS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
# Letters and symbols that are drawn as blanks: Hangul fillers, an empty Braille cell, a null note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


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


def _is_invisible(letter: str) -> bool:
    """Marks count as invisible: alone they have nothing to sit on, and many are never drawn."""
    return letter in _BLANKS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")
