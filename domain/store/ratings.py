"""Ratings per variant. They depend on the order of games, so that order is logged with them.

A competitor is `player:ID` or `bot:NAME`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..game import VARIANTS
from . import keys
from .connection import Argument, Connection, Script

_RATE = Script("rate")


class Standing(NamedTuple):
    mu: float
    sigma: float
    games: int
    wins: int

    @property
    def rating(self) -> float:
        """A skill that the competitor is all but sure to have."""
        return self.mu - 3 * self.sigma


Standings = Mapping[str, Standing]


class Ratings:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def rate(
        self,
        game_id: str,
        variant: str,
        competitors: Sequence[str],
        update: Callable[[Standings], Standings],
    ) -> None:
        """Apply `update` to the standings of these competitors, unless the game has been rated."""
        where = [keys.RATING_ORDER, keys.RATINGS, keys.leaderboard(variant)]
        while True:  # A conflict means that another game was rated, so somebody always gets on.
            stored = self._stored([f"{variant} {each}" for each in competitors])
            before = dict(zip(competitors, stored, strict=True))
            after = update({name: _standing(text) for name, text in before.items() if text})
            changes: list[Argument] = []
            for name, standing in after.items():
                changes += [name, before[name] or "", json.dumps(standing), standing.rating]
            if self._redis.run(_RATE, where, game_id, variant, *changes) != b"conflict":
                return

    def of(self, competitor: str) -> dict[str, Standing]:
        """A competitor's standing in each variant that they have played."""
        stored = self._stored([f"{variant} {competitor}" for variant in VARIANTS])
        return {name: _standing(text) for name, text in zip(VARIANTS, stored, strict=True) if text}

    def board(self, variant: str, start: int, count: int) -> list[tuple[str, Standing]]:
        """Competitors from the best down."""
        found = self._redis.call(
            "ZRANGE", keys.leaderboard(variant), start, start + count - 1, "REV"
        )
        names = [name.decode() for name in found]
        stored = self._stored([f"{variant} {name}" for name in names])
        return [(name, _standing(text)) for name, text in zip(names, stored, strict=True) if text]

    def _stored(self, fields: Sequence[str]) -> list[bytes | None]:
        return list(self._redis.call("HMGET", keys.RATINGS, *fields)) if fields else []


def _standing(text: bytes) -> Standing:
    return Standing(*json.loads(text))
