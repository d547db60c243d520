"""The stored form of a player's rating changes.

They are pages in one hash, so that a rebuild can replace them all in one step. A page holds
consecutive entries of one player in one variant. An entry is a fixed head, and then the opponents.
"""

from collections.abc import Iterator
from io import BytesIO
from struct import Struct
from typing import NamedTuple, get_args

from ..ratings import Reason, Result

ENTRIES_ON_A_PAGE = 32
FORMAT = 2  # In a page's name, so that pages of another format lie unread until a rebuild.

_HEAD = Struct("<I16sQii??BBBB")
_THOUSANDTHS = 1000
_RESULTS, _REASONS = get_args(Result), (None, *get_args(Reason))  # Stored by their positions.


class RatingChange(NamedTuple):
    number: int  # Of the game, among the player's rated games of its variant. From 1.
    game_id: str
    at: int
    rating: float
    change: float
    provisional: bool
    listed: bool
    place: int
    result: Result
    reason: Reason | None
    opponents: tuple[str, ...]  # By seat, each a player's id or `bot:NAME`.

    def packed(self) -> bytes:
        points = (round(_THOUSANDTHS * each) for each in (self.rating, self.change))
        words = _RESULTS.index(self.result), _REASONS.index(self.reason)
        opponents = " ".join(self.opponents).encode()
        facts = self.provisional, self.listed, self.place, *words, len(opponents)
        return _HEAD.pack(self.number, self.game_id.encode(), self.at, *points, *facts) + opponents


def page_name(variant: str, competitor: str, number: int) -> str:
    return f"{variant} {competitor} {(number - 1) // ENTRIES_ON_A_PAGE} {FORMAT}"


def changes_on(page: bytes) -> Iterator[RatingChange]:
    stream = BytesIO(page)
    while head := stream.read(_HEAD.size):
        number, game, at, rating, change, *facts, result, reason, length = _HEAD.unpack(head)
        points = rating / _THOUSANDTHS, change / _THOUSANDTHS
        words = _RESULTS[result], _REASONS[reason], tuple(stream.read(length).decode().split())
        yield RatingChange._make((number, game.decode(), at, *points, *facts, *words))
