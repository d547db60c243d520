"""The record of pending work: for each game, when it next needs a worker."""

from typing import NamedTuple

from ..game import Game
from ..game.clock import timeout_at
from ..game.scheduling import due_at, has_people
from . import keys
from .connection import Connection, Script

LANES = ("people", "bots")
"""Games that somebody waits for come first; tables of bots alone get what time is left."""

LEASE_MS = 5000
CLOSING_MS = 2000
RECHECK_MS = 250
FIRST_RETRY_MS = 1000
LONGEST_RETRY_MS = 5 * 60 * 1000

_LEASE = Script("lease", flags="allow-oom")
_BACK_OFF = Script("back_off", uses=["log"])


class Backlog(NamedTuple):
    oldest_due_at: int | None  # Among the games that are due, leased or put off.
    failing_games: int


def lane_of(game: Game) -> str:
    return LANES[0] if has_people(game) else LANES[1]


def next_work_at(game: Game, idle_at: int = 0) -> int:
    """When a game is due. `idle_at` is the time at which a job found nothing to do in it."""
    if game.status == "finished":  # The job that ended it goes on to rate it, unless it dies.
        return due_at(game) + CLOSING_MS
    if (timeout := timeout_at(game)) and timeout <= idle_at:  # Clocks wait during an outage.
        return idle_at + RECHECK_MS
    return due_at(game)


class DueGames:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def earliest(self) -> dict[tuple[str, int], int]:
        """When the first game is due, for each lane and partition that has any."""
        places = [(lane, partition) for lane in LANES for partition in keys.PARTITIONS]
        firsts = self._redis.call_all(
            [
                ("ZRANGE", keys.due(partition, lane), 0, 0, "WITHSCORES")
                for lane, partition in places
            ]
        )
        return {place: int(first[1]) for place, first in zip(places, firsts, strict=True) if first}

    def lease(
        self, lane: str, partition: int, now: int, count: int
    ) -> tuple[list[str], int | None]:
        """Take up to `count` due games. Also says when that partition's next game is due."""
        where = [keys.due(partition, lane), keys.leases(partition)]
        games, next_due = self._redis.run(_LEASE, where, now, now + LEASE_MS, count)
        return [game.decode() for game in games], next_due and int(next_due)

    def back_off(self, game_id: str, version: int, now: int) -> int:
        """Put off a game whose job failed. Returns how often it has failed in a row."""
        partition = keys.partition_of(game_id)
        due_sets = [keys.due(partition, lane) for lane in LANES]
        where = [keys.log(game_id), *due_sets, keys.failures(partition)]
        delays = FIRST_RETRY_MS, LONGEST_RETRY_MS
        return int(self._redis.run(_BACK_OFF, where, game_id, version, now, *delays))

    def is_backed_off(self, game_id: str, now: int) -> bool:
        """Whether the game's last job failed, and it is too early for the next."""
        failure = self._redis.call("HGET", keys.failures(keys.partition_of(game_id)), game_id)
        return failure is not None and now < int(failure.split()[1])

    def backlog(self, now: int) -> Backlog:
        leased = self._redis.call_all([("HVALS", keys.leases(each)) for each in keys.PARTITIONS])
        failing = self._redis.call_all([("HLEN", keys.failures(each)) for each in keys.PARTITIONS])
        times = [*self.earliest().values(), *(int(at) for share in leased for at in share)]
        return Backlog(min((at for at in times if at <= now), default=None), sum(failing))
