"""The stored form of a player's rating changes.

They are pages in one hash, so that a rebuild can replace them all in one step. An entry has a
fixed size, and a page holds consecutive entries of one player in one variant.
"""

from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple

ENTRIES_ON_A_PAGE = 32

_ENTRY = Struct("<I16sQii??")
_THOUSANDTHS = 1000


class RatingChange(NamedTuple):
    number: int  # Of the game, among the player's rated games of its variant. From 1.
    game_id: str
    at: int
    rating: float
    change: float
    provisional: bool
    listed: bool

    def packed(self) -> bytes:
        now, before = (round(_THOUSANDTHS * x) for x in (self.rating, self.rating - self.change))
        game, flags = self.game_id.encode(), (self.provisional, self.listed)
        return _ENTRY.pack(self.number, game, self.at, now, now - before, *flags)


def page_name(variant: str, competitor: str, number: int) -> str:
    return f"{variant} {competitor} {(number - 1) // ENTRIES_ON_A_PAGE}"


def changes_on(page: bytes) -> Iterator[RatingChange]:
    for number, game, at, rating, change, *flags in _ENTRY.iter_unpack(page):
        points = rating / _THOUSANDTHS, change / _THOUSANDTHS
        yield RatingChange(number, game.decode(), at, *points, *flags)
