"""The state of stored games: replayed from the log, with the recent ones kept in memory."""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..game import Game, Refusal, replay
from ..game.events import DealStarted, Entry
from ..game.refusal import quoted
from ..pacing import EVENTS_PER_SLICE, paced
from ..store import Store, StoreUnavailable, keys
from ..store.archiving import Marker
from ..store.due import LONG_WORK_EVENTS
from ..store.log import CHECKPOINT_SPACING
from ..store.log_reader import NO_END

CACHED_GAMES = 4096
UNPACED_LOAD = 500  # More than most deals have, so that a move seldom waits among long requests.


class LongWork(Exception):
    """More events would have to be gone through than the caller has time for."""


class GameCache:
    """Raises `LongWork` where it would have to replay more than `max_events`."""

    def __init__(
        self, store: Store, capacity: int = CACHED_GAMES, max_events: int = NO_END
    ) -> None:
        self._store, self._log = store, store.log
        self._capacity, self._max_events = capacity, max_events
        self._recent: OrderedDict[str, Game] = OrderedDict()

    def load(self, game_id: str) -> Game:
        if (game := self.find(game_id)) is None:
            raise Refusal("not_found", f"There is no game {quoted(game_id)}.")
        return game

    def find(self, game_id: str) -> Game | None:
        """The game as it is now."""
        if not keys.ID.fullmatch(game_id):
            return None
        cached = self._recent.get(game_id)
        game = (cached and self._caught_up(cached)) or self._replayed(game_id)
        if game is None:
            self.forget(game_id)
        else:
            self.remember(game)
        return game

    def find_or_marker(self, game_id: str) -> Game | Marker | None:
        """For live play, which must not depend on the archive."""
        version, marker = self._log.head(game_id)
        return marker or (self.find(game_id) if version else None)

    def at(self, game: Game, seq: int) -> Game:
        """The game as it was after one of its events."""
        return game if seq == game.version else self._replayed(game.id, seq) or game

    def cached(self, game_id: str) -> Game | None:
        """The cached state, which may be stale. Load the game before refusing a move."""
        return self._recent.get(game_id)

    def remember(self, game: Game) -> None:
        self._recent[game.id] = game
        self._recent.move_to_end(game.id)
        if len(self._recent) > self._capacity:
            self._recent.popitem(last=False)

    def forget(self, game_id: str) -> None:
        self._recent.pop(game_id, None)

    def _caught_up(self, game: Game) -> Game | None:
        """None if the log no longer has the event that this state ends with, or is far ahead."""
        if game.status == "finished":  # Avoid decompressing a finished log.
            return game if self._log.version(game.id) == game.version else None
        version, entries = self._log.read(game.id, game.version - 1, EVENTS_PER_SLICE)
        if not entries or entries[0].at != game.updated_at or entries[-1].seq < version:
            return None
        return replay(entries[1:], game)

    def _replayed(self, game_id: str, up_to: int = NO_END) -> Game | None:
        """A replay that is slow for lack of checkpoints or of blocks makes the next one quick."""
        base, entries, length, is_one_block = self._log.replay_to(game_id, up_to)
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
