"""Ratings per variant. They depend on the order of games, so that order is logged with them.

A competitor is `player:ID` or `bot:NAME`.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..game import VARIANTS
from . import keys
from .connection import Argument, Connection, Script

PAGE = 500

_RATE = Script("rate")


class Standing(NamedTuple):
    mu: float
    sigma: float
    games: int
    wins: int

    @property
    def rating(self) -> float:
        """A cautious estimate of skill."""
        return self.mu - 3 * self.sigma


Standings = Mapping[str, Standing]


class Ratings:
    """The server's ratings, or with a suffix a second set of them under keys of its own."""

    def __init__(self, connection: Connection, suffix: str = "") -> None:
        self._redis = connection
        self._order, self._standings = keys.RATING_ORDER + suffix, keys.RATINGS + suffix
        self._suffix = suffix

    def rate(
        self,
        game_id: str,
        variant: str,
        competitors: Sequence[str],
        update: Callable[[Standings], Standings],
    ) -> bool:
        """Apply `update` to the standings of these competitors. False if the game was rated."""
        where = [self._order, self._standings, self._board(variant)]
        while True:  # A conflict means that another game was just rated, so this loop ends.
            stored = self._stored([f"{variant} {each}" for each in competitors])
            before = dict(zip(competitors, stored, strict=True))
            after = update({name: _standing(text) for name, text in before.items() if text})
            changes: list[Argument] = []
            for name, standing in after.items():
                changes += [name, before[name] or "", json.dumps(standing), standing.rating]
            outcome = self._redis.run(_RATE, where, game_id, variant, *changes)
            if outcome != b"conflict":
                return bool(outcome == b"rated")

    def keep_place(self, game_id: str) -> None:
        """Log a game that cannot be rated just now, so that it keeps its place in the order."""
        self.rate(game_id, "", [], lambda _: {})

    def of(self, competitor: str) -> dict[str, Standing]:
        """A competitor's standing in each variant that they have played."""
        stored = self._stored([f"{variant} {competitor}" for variant in VARIANTS])
        return {name: _standing(text) for name, text in zip(VARIANTS, stored, strict=True) if text}

    def board(self, variant: str, start: int, count: int) -> list[tuple[str, Standing]]:
        """Competitors from the best down."""
        found = self._redis.call("ZRANGE", self._board(variant), start, start + count - 1, "REV")
        names = [name.decode() for name in found]
        stored = self._stored([f"{variant} {name}" for name in names])
        return [(name, _standing(text)) for name, text in zip(names, stored, strict=True) if text]

    def has_rated(self, game_id: str) -> bool:
        return self._redis.call("ZSCORE", self._order, game_id) is not None

    def order(self, start: int = 0) -> Iterator[str]:
        """The games in the order in which they were rated, with those that are rated meanwhile."""
        return in_rank_order(self._redis, self._order, start)

    def all_keys(self) -> list[str]:
        """The key of the rating order comes first."""
        return [self._order, self._standings, *map(self._board, VARIANTS)]

    def _board(self, variant: str) -> str:
        return keys.leaderboard(variant) + self._suffix

    def _stored(self, fields: Sequence[str]) -> list[bytes | None]:
        return list(self._redis.call("HMGET", self._standings, *fields)) if fields else []


def in_rank_order(redis: Connection, key: str, start: int = 0) -> Iterator[str]:
    while page := redis.call("ZRANGE", key, start, start + PAGE - 1):
        yield from (member.decode() for member in page)
        start += len(page)


def _standing(text: bytes) -> Standing:
    return Standing(*json.loads(text))
