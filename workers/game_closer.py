"""Ends the games that are over while Redis is full, when no job can be queued or store a move.

An aborted or resigned game has yet to be signed. That takes a little more memory, and then the
game is packed and can be archived, which frees much more.
"""

import math
import threading
from contextlib import suppress

from rommi.domain.audit import SigningKey
from rommi.domain.game.scoring import is_decided
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.limits import GameLimits
from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreFull, StoreUnavailable
from rommi.domain.store.due import LANES, LEASE_MS

from .jobs.advance_long import AdvanceLong

POLL_SECONDS = 1
NO_LIMIT = -1


class GameCloser:
    """`store` has to be its own, because it lets that one write past `maxmemory`."""

    def __init__(self, store: Store, signing_key: SigningKey, limits: GameLimits) -> None:
        self._store, self._games = store, GameCache(store)
        self._advance = AdvanceLong(store, signing_key, limits)

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(POLL_SECONDS):
            with suppress(StoreUnavailable):
                if self._is_full():
                    self._close_games()

    def _is_full(self) -> bool:
        self._store.connection.overdraft = 0
        try:
            self._store.heartbeats.check_writable()
        except StoreFull:
            return True
        return False

    def _close_games(self) -> None:
        """It looks ahead by a lease, because a dispatcher goes on leasing games in vain."""
        self._store.connection.overdraft = math.inf
        for lane in LANES:
            for game_id in self._store.due.due_by(lane, now() + LEASE_MS, NO_LIMIT):
                if self._is_over(game_id):
                    self._advance(game_id)

    def _is_over(self, game_id: str) -> bool:
        try:
            return is_decided(self._games.load(game_id))
        except StoreUnavailable:
            raise
        except Exception:  # The log is gone or damaged, which its job will deal with.
            return False
