"""Rating every game again, in the logged order, until the draft has caught up with the server."""

import heapq
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .. import ratings
from ..game import Game
from ..game_cache import States
from ..store import Store
from ..store.rating_draft import RatingDraft
from .progress import Progress
from .stored_logs import Damaged, expecting_damage


class Turn(NamedTuple):
    ended_at: int
    game_id: str
    game: Game | None  # None if its log is damaged.


class Rerating:
    def __init__(self, store: Store, states: States, draft: RatingDraft) -> None:
        self._store, self._states, self._draft = store, states, draft
        self._followed = 0

    def run(self, progress: Progress) -> int:
        """Returns the number of rated games."""
        # A merge keeps the order within each side, and lets end times decide between the two.
        both = self._turns(self._logged()), self._turns(self._draft.noted())
        turns = heapq.merge(*both, key=lambda turn: turn.ended_at)
        rated = sum(map(self._rate, progress.through("Rating games", turns)))
        while not self._draft.adopt(self._followed):
            rated += sum(map(self._rate, self._turns(self._logged())))
        return rated

    def _logged(self) -> Iterator[str]:
        for game_id in self._store.ratings.order(self._followed):
            self._followed += 1
            yield game_id

    def _turns(self, game_ids: Iterable[str]) -> Iterator[Turn]:
        for game_id in game_ids:
            try:
                with expecting_damage():
                    game = self._states.find(game_id)
            except Damaged:
                yield Turn(0, game_id, None)
                continue
            if game and ratings.counts(game):
                yield Turn(game.updated_at, game_id, game)

    def _rate(self, turn: Turn) -> bool:
        if turn.game is None:
            self._draft.ratings.keep_place(turn.game_id)
            return False
        return ratings.rate(turn.game, self._draft.ratings)
