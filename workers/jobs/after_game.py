"""What follows a finished game, in order.

The game stays due until every step has run, and only then is its log packed. After a crash they
all run again, so each has to be safe to repeat. A step that is slow should queue a slow job.
"""

from collections.abc import Callable
from functools import lru_cache

from rommi.domain.game import Game
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.store import Store


def rate(store: Store, game: Game) -> None:
    store.ratings.rate(game)


def tell_tournament(store: Store, game: Game) -> None:
    _tournaments_in(store).record(game)


@lru_cache(maxsize=2)  # So that a worker does not replay a tournament for each of its games.
def _tournaments_in(store: Store) -> Tournaments:
    return Tournaments(store)


AFTER_GAME: list[Callable[[Store, Game], None]] = [rate, tell_tournament]
