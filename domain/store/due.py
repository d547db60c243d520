"""The record of pending work: for each game and tournament, when it next needs a worker."""

from typing import NamedTuple

from ..game import Game
from ..game.clock import timeout_at
from ..game.scheduling import due_at, has_people
from . import keys
from .connection import Connection, Script
from .notifications import work_message

LANES = PEOPLE, BOTS, LONG = "people", "bots", "long"
"""Games that somebody waits for come before tables of bots. Long work, and all of a
tournament's, runs in another process."""

LONG_WORK_EVENTS = 5000
"""To replay, sign or pack more events than this is long work."""

LEASE_MS = 5000
CLOSING_MS = 2000
RECHECK_MS = 250
FIRST_RETRY_MS = 1000
MAX_RETRY_MS = 5 * 60 * 1000

_LEASE = Script("lease", flags="allow-oom")
_CLAIM = Script("claim", flags="allow-oom")
_MOVE_TO_LONG_LANE = Script("move_to_long_lane", uses=["log", "work"])
_BACK_OFF = Script("back_off", uses=["log"])


class Backlog(NamedTuple):
    oldest_due_at: int | None  # Among the games that are due, leased or put off.
    failing_games: int


def lane_of(game: Game) -> str:
    if game.status == "finished" and game.version > LONG_WORK_EVENTS:
        return LONG
    return PEOPLE if has_people(game) or game.called_off else BOTS


def work_keys(game_id: str, lane: str = PEOPLE) -> list[str]:
    """The due sets, this lane's first, and then the leases and the failures."""
    partition = keys.partition_of(game_id)
    due_sets = [keys.due(partition, each) for each in (lane, *(set(LANES) - {lane}))]
    return [*due_sets, keys.leases(partition), keys.failures(partition)]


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

    def due_by(self, lane: str, moment: int, per_partition: int) -> dict[str, int]:
        """The games that are due by then, with their times: each partition's longest waiting."""
        query = "-inf", moment, "BYSCORE", "LIMIT", 0, per_partition, "WITHSCORES"
        shares = self._redis.call_all(
            [("ZRANGE", keys.due(partition, lane), *query) for partition in keys.PARTITIONS]
        )
        found = [word for share in shares for word in share]
        return {game.decode(): int(at) for game, at in zip(found[::2], found[1::2], strict=True)}

    def lease(self, lane: str, game_id: str, now: int) -> bool:
        """Take a game for `LEASE_MS`. False if it is not due, as when another has taken it."""
        partition = keys.partition_of(game_id)
        where = [keys.due(partition, lane), keys.leases(partition)]
        return bool(self._redis.run(_LEASE, where, game_id, now, now + LEASE_MS))

    def move_to_long_lane(self, game_id: str, version: int, now: int) -> None:
        """Make a game due in the long lane."""
        where = [keys.log(game_id), *work_keys(game_id, LONG)]
        channel = keys.work_channel(keys.partition_of(game_id))
        message = work_message(game_id, LONG, now, now)
        self._redis.run(_MOVE_TO_LONG_LANE, where, game_id, version, now, channel, message)

    def claim(self, game_id: str, job_id: str, now: int) -> str:
        """Take or renew a long job's hold on a game, for `LEASE_MS`.

        Returns `held`, `taken` if another job has it, or `lapsed` if another died with it.
        """
        partition = keys.partition_of(game_id)
        where = [keys.due(partition, LONG), keys.claims(partition)]
        return str(self._redis.run(_CLAIM, where, game_id, job_id, now, now + LEASE_MS).decode())

    def release(self, game_id: str) -> None:
        self._redis.call("HDEL", keys.claims(keys.partition_of(game_id)), game_id)

    def back_off(self, game_id: str, version: int, now: int) -> int:
        """Put off a game whose job failed. Returns how often it has failed in a row."""
        where = [keys.log(game_id), *work_keys(game_id)]
        delays = FIRST_RETRY_MS, MAX_RETRY_MS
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
