"""A page of a leaderboard as it stood earlier, so that paging misses nobody who moves meanwhile.

Each rated game logs its *shifts*: the scores that its competitors had before it.
"""

from typing import NamedTuple

from ..game.refusal import invalid
from . import keys
from .connection import Connection, Script

GAMES_REMEMBERED = 1000

_READ = Script("read_board", flags="no-writes")


class BoardPage(NamedTuple):
    competitors: list[str]  # From the best down.
    as_of: int  # A place in the rating order.


def read_board(
    redis: Connection, variant: str, start: int, count: int, as_of: int | None
) -> BoardPage:
    where = [keys.RATING_ORDER, keys.leaderboard(variant), keys.BOARD_SHIFTS]
    since = "" if as_of is None else as_of
    latest, first, words, moved = redis.run(_READ, where, variant, start, count, since)
    as_of = int(latest) if as_of is None else as_of
    if int(latest) - as_of > GAMES_REMEMBERED:
        raise invalid("cursor", "The leaderboard has changed too much since. Start again.")
    now = [(float(score), name) for name, score in zip(words[::2], words[1::2], strict=True)]
    names = {name for name, _, _ in moved}
    then = [each for each in now if each[1] not in names]
    then += [(float(old), name) for name, old, _ in moved if old != b"none"]
    # The competitors who are above the slice, and have not moved, were above it then too.
    above = first - sum([(float(new), name)] > now[:1] for name, _, new in moved if new)
    page = sorted(then, reverse=True)[start - above :][:count]
    return BoardPage([name.decode() for _, name in page], as_of)
