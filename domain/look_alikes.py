"""Which names look alike, and which look like the beginning of another."""

import unicodedata
from functools import cache, lru_cache
from itertools import filterfalse

from precis_i18n.unicode import UnicodeData

MAX_SEARCH_KEY_LENGTH = 64  # One character can stand for eighteen.

# Letters and symbols that are drawn as blanks: Hangul fillers, an empty Braille cell, a null note.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_UNICODE = UnicodeData()


@lru_cache(maxsize=4096)
def name_keys(name: str) -> frozenset[str]:
    """Two names look alike if they share a key.

    That holds if they are one nickname (RFC 8266), or have one skeleton (UTS 39). One key cannot
    serve both: `Ian` is like `ian` and like `lan`, which are not like each other.
    """
    return frozenset(_skeleton(_folded(each)) for each in (name, _skeleton(name)))


def search_keys(text: str) -> set[str]:
    """A text finds a name if one of its keys begins one of the name's. Accents do not count."""
    skeletons = (_skeleton_with_m(_folded(each)) for each in (text, _skeleton_with_m(text)))
    bare = ("".join(filterfalse(unicodedata.combining, each)) for each in skeletons)
    spellings = (spelling for each in bare for spelling in (each, each.replace("rn", "m")))
    return {each[:MAX_SEARCH_KEY_LENGTH] for each in spellings if each}


def _skeleton_with_m(text: str) -> str:
    """The skeleton of `m` is `rn`, by which a search for `r` would find `Mia`."""
    return "m".join(map(_skeleton, text.split("m")))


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
        if not (letter in BLANKS or _UNICODE.default_ignorable(ord(letter)))
    )


@cache
def _prototypes() -> dict[int, str]:
    """The package lists each pair both ways round, so a prototype is the one with most partners."""
    # It is slow to import, and most processes never compare a name.
    from confusable_homoglyphs.confusables import confusables_data

    def rank(text: str) -> tuple[int, int, str]:
        return len(confusables_data[text]), len(_drawn(text)), text

    prototypes = {}
    for text, partners in confusables_data.items():
        group = [text, *(partner["c"] for partner in partners)]
        prototype = max(group, key=rank)
        if len(letter := _drawn(text)) == 1:  # Those written right to left come between marks.
            prototypes[ord(letter)] = _drawn(prototype)
    return prototypes
