"""The state of stored games: replayed from the log, starting at a snapshot where there is one."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ..game import Game, replay
from ..game.events import DealStarted, Entry
from ..pacing import EVENTS_PER_SLICE, paced
from ..store import Store, StoreUnavailable
from ..store.archiving import Marker
from ..store.due import LONG_WORK_EVENTS
from ..store.log import CHECKPOINT_SPACING
from ..store.log_reader import NO_END
from .state_cache import StateCache

CACHED_GAMES = 4096
UNPACED_LOAD = 500  # More than most deals have, so that a move seldom waits among long requests.


class LongWork(Exception):
    """More events would have to be gone through than the caller has time for."""


class GameCache(StateCache[Game]):
    """Raises `LongWork` where it would have to replay more than `max_events`."""

    noun = "game"

    def __init__(
        self, store: Store, capacity: int = CACHED_GAMES, max_events: int = NO_END
    ) -> None:
        super().__init__(store, capacity)
        self._max_events = max_events

    def find_or_marker(self, game_id: str) -> Game | Marker | None:
        """For live play, which must not depend on the archive."""
        version, marker = self._log.head(game_id)
        return marker or (self.find(game_id) if version else None)

    def _after(self, state: Game, entries: Sequence[Entry]) -> Game:
        return replay(entries, state)

    def _replayed(self, log_id: str, up_to: int = NO_END) -> Game | None:
        """A replay that is slow for lack of checkpoints or of blocks makes the next one quick."""
        base, entries, length, is_one_block = self._log.replay_to(log_id, up_to)
        if not length:
            return None
        if length > self._max_events:
            raise LongWork
        entries = paced(entries, UNPACED_LOAD if up_to == NO_END else EVENTS_PER_SLICE)
        game, _ = replay_with_checkpoints(entries, base, self._log.add_checkpoint)
        if is_one_block and game.status == "finished" and game.version > LONG_WORK_EVENTS:
            with suppress(StoreUnavailable):  # A read must work on a Redis that refuses writes.
                self._store.due.move_to_long_lane(
                    game.id, game.version, time.time_ns() // 1_000_000
                )
        return game


def replay_with_checkpoints(
    entries: Iterable[Entry], game: Game | None, keep: Callable[[Game], None] = lambda _: None
) -> tuple[Game, Game | None]:
    """The last state, and the state before the last deal that they start, unless that is deal 1.

    `keep` is given the state before a deal every `CHECKPOINT_SPACING` events or so.
    """
    before_deal, kept_at = None, game.version if game else 0
    for entry in entries:
        if game and isinstance(entry.event, DealStarted) and entry.event.deal > 1:
            before_deal = game
            if game.version - kept_at >= CHECKPOINT_SPACING:
                keep(game)
                kept_at = game.version
        game = replay([entry], game)
    return replay([], game), before_deal
