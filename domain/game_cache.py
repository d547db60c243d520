"""The state of stored games: replayed from the log, with the recent ones kept in memory."""

import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import islice

from .game import Game, Refusal, replay
from .game.events import Entry
from .game.refusal import quoted
from .store import keys
from .store.log import NO_END, Log, Page

CACHED_GAMES = 4096
EVENTS_BETWEEN_PAUSES = 500


class GameCache:
    def __init__(self, log: Log, capacity: int = CACHED_GAMES) -> None:
        self._log = log
        self._capacity = capacity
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
        version, entries, _ = self._log.read(game.id, game.version - 1, EVENTS_BETWEEN_PAUSES)
        if not entries or entries[0].at != game.updated_at or entries[-1].seq < version:
            return None
        return replay(entries[1:], game)

    def _replayed(self, game_id: str, up_to: int = NO_END) -> Game | None:
        page = self._log.read_from_snapshot(game_id, up_to)
        if not page.entries:
            return None
        wanted = min(up_to, page.version) - page.entries[0].seq + 1
        return replay(yield_periodically(islice(self._from(game_id, page), wanted)), page.base)

    def _from(self, game_id: str, page: Page) -> Iterator[Entry]:
        yield from page.entries
        yield from self._log.entries(game_id, page.entries[-1].seq)


def yield_periodically(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Lets other requests run while a long log is worked through: under gevent, sleep yields."""
    for count, entry in enumerate(entries, 1):
        yield entry
        if count % EVENTS_BETWEEN_PAUSES == 0:
            time.sleep(0.0001)
