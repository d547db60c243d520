"""Going through a list of games page by page, newest first, while its games end.

A game that ends moves to the front of its list, behind the back of whoever is paging. So a cursor
also says up to when the ends have been seen, and each page begins with the games that moved since.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from textwrap import wrap

from rommi.domain.game import Game
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.pacing import pause
from rommi.domain.services.write_path import now
from rommi.domain.store import lists

from ..http.call import Call
from .listing import lists_for, statuses_for

ID_PREFIX = 8


class GameWalk:
    """A cursor is `POSITION.SINCE.SEEN`, where SEEN names the games after SINCE that were read."""

    def __init__(self, call: Call, most: int) -> None:
        """It reads `most` games at most."""
        query, statuses = call.query, statuses_for(call)
        page = partial(
            call.services.store.lists.page, lists_for(call), variant=query.get("variant")
        )
        until = lists.position_at(query["until"]) if "until" in query else "~"
        self._position, _, ends = str(query.get("cursor", until)).partition(".")
        since, _, seen = ends.partition(".")
        self._games, self._most = call.services.games, most
        self._games_move = len(statuses) > 1
        self._settled = lists.position_at(now() - lists.SETTLE_MS)
        self._ahead = deque(page(most + 1, statuses=statuses, beyond=min(self._position, until)))
        self._moved: deque[str] = deque()
        self._ends: dict[str, str] = {}  # For each finished game that was read, its position.
        if since and self._games_move:
            prefixes = wrap(seen, ID_PREFIX)
            beyond = max(since, lists.position_at(lists.time_at(self._position)))
            count = most + len(prefixes) + 1
            for each in page(count, statuses=["finished"], beyond=beyond, newest_first=False):
                if lists.game_at(each)[:ID_PREFIX] in prefixes:
                    self._ends[lists.game_at(each)] = each
                elif self._position < each < until:
                    self._moved.append(each)

    def __iter__(self) -> Iterator[Game]:
        """If a game cannot be read, the cursor stays before it."""
        for _ in range(min(self._most, len(self._moved) + len(self._ahead))):
            pause()
            queue = self._moved or self._ahead
            try:
                game = self._games.find(lists.game_at(queue[0]))
            except UnknownVariant:
                game = None
            position = queue.popleft()
            if queue is self._ahead:
                self._position = position
            if game is None or game.id in self._ends:
                continue
            if game.status == "finished":
                self._ends[game.id] = lists.position_at(game.updated_at)
            if queue is self._ahead or _first_position(game) < self._position:
                yield game

    @property
    def cursor(self) -> str | None:
        if not (self._moved or self._ahead):
            return None
        if not self._games_move:
            return self._position
        since = self._settled
        if self._moved:
            since = min(since, lists.position_at(lists.time_at(self._moved[0])))
        seen = "".join(game[:ID_PREFIX] for game, end in self._ends.items() if end >= since)
        return f"{self._position}.{since}.{seen}"


def _first_position(game: Game) -> str:
    return lists.position_at(game.created_at) + game.id
