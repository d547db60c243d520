"""Rating every game again, in the logged order, until the draft has caught up with the server."""

import heapq
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ... import ratings
from ...game import Game
from ...store import Store
from ...store.rating_draft import RatingDraft
from ..game_cache import GameCache
from ..progress import Progress
from .lookup import closed_accounts
from .stored_logs import Damaged, kept_game


class FinishedGame(NamedTuple):
    ended_at: int
    game_id: str
    game: Game | None  # None if its log is damaged.


class Rerating:
    def __init__(self, store: Store, games: GameCache, draft: RatingDraft) -> None:
        self._store, self._cache, self._draft = store, games, draft
        self._followed = 0

    def run(self, progress: Progress) -> int:
        """Returns the number of rated games."""
        # A merge keeps the order within each side, and lets end times decide between the two.
        both = self._loaded(self._logged()), self._loaded(self._draft.noted())
        in_order = heapq.merge(*both, key=lambda finished: finished.ended_at)
        rated = sum(map(self._rate, progress.through("Rating games", in_order)))
        while not self._draft.adopt(self._followed):
            rated += sum(map(self._rate, self._loaded(self._logged())))
        # The set of hidden competitors is a projection too, and may have been lost.
        for profile in closed_accounts(self._store):
            self._store.ratings.hide(f"player:{profile.player.id}")
        return rated

    def _logged(self) -> Iterator[str]:
        for game_id in self._store.ratings.order(self._followed):
            self._followed += 1
            yield game_id

    def _loaded(self, game_ids: Iterable[str]) -> Iterator[FinishedGame]:
        for game_id in game_ids:
            try:
                game = kept_game(self._store, self._cache, game_id)
            except Damaged:
                yield FinishedGame(0, game_id, None)
                continue
            if game and ratings.counts(game):
                yield FinishedGame(game.updated_at, game_id, game)

    def _rate(self, finished: FinishedGame) -> bool:
        if finished.game is None:
            self._draft.ratings.keep_place(finished.game_id)
            return False
        return self._draft.ratings.rate(finished.game)
