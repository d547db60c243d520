"""Ratings that are worked out again beside the live ones, and take their place in one step."""

import secrets
from collections.abc import Iterable, Iterator

from . import keys
from .connection import Connection, Script
from .ratings import Ratings, in_rank_order

_ADOPT = Script("adopt_ratings")
_SUFFIX = ":draft:"


class Superseded(Exception):
    """Another rebuild has started, and has deleted this draft."""


class RatingDraft:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection
        self._suffix = _SUFFIX + secrets.token_hex(8)
        self._unrated = keys.UNRATED + self._suffix
        self._live = Ratings(connection)
        self.ratings = Ratings(connection, self._suffix)
        # Listed before this draft registers itself, so none can belong to a later draft.
        leftovers = list(connection.scan(f"rommi:{{ratings}}:*{_SUFFIX}*"))
        connection.call("SET", keys.RATINGS_REBUILDER, self._suffix)
        for key in leftovers:
            connection.call("UNLINK", key)

    def note(self, game_id: str, ended_at: int) -> None:
        """Remember a game that counts, if the live order lacks it."""
        if not self._live.has_rated(game_id):
            self._redis.call("ZADD", self._unrated, ended_at, game_id)

    def arrange(self, order: Iterable[str]) -> None:
        """Put noted games into this order, each as near to the time of its end as that allows."""
        previous = 0
        for game_id in order:
            if (ended_at := self._redis.call("ZSCORE", self._unrated, game_id)) is not None:
                previous = max(int(ended_at), previous + 1)
                if previous != int(ended_at):
                    self._redis.call("ZADD", self._unrated, previous, game_id)

    def noted(self) -> Iterator[str]:
        return in_rank_order(self._redis, self._unrated)

    def adopt(self, followed: int) -> bool:
        """Make these the live ratings, unless the live order has more games than were followed."""
        where = [keys.RATINGS_REBUILDER, keys.OFF_THE_BOARDS]
        variants = self._live.variants()
        where += [*self._live.all_keys(variants), *self.ratings.all_keys(variants)]
        outcome = self._redis.run(_ADOPT, where, self._suffix, followed)
        if outcome == b"superseded":
            raise Superseded
        return bool(outcome == b"adopted")

    def close(self) -> None:
        self._redis.call("UNLINK", self._unrated, *self.ratings.all_keys(self._live.variants()))
