"""What follows a finished game, in order.

The game stays due until every step has run, and only then is its log packed. After a crash they
all run again, so each has to be safe to repeat. A step that is slow should queue a slow job.
"""

from collections.abc import Callable

from rommi.domain.game import Game
from rommi.domain.store import Store


def rate(store: Store, game: Game) -> None:
    store.ratings.rate(game)


AFTER_GAME: list[Callable[[Store, Game], None]] = [rate]
