"""When the API could not be reached, so that no turn clock counts that time."""

from . import keys
from .connection import Connection, Script

BEAT_SECONDS = 0.2
MAX_GAP_MS = 1000
# A silent process counts as an outage for this long, since clients may be waiting on it.
FORGET_AFTER_MS = 10_000
PERSIST_EVERY_MS = 10 * 60 * 1000
MAX_OUTAGES = 1000

_BEAT = Script("api_beat", uses=["clock"])
_READ = Script("outages", flags="no-writes", uses=["clock"])
_CAN_WRITE = Script("can_write")


class Availability:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def beat(self, process: str) -> None:
        """Say that this API process can take a move just now."""
        if self._redis.is_cluster:
            # Like a move, each call names a missing key, so a migrating slot refuses it.
            where = [[keys.leases(n), keys.in_partition(n, "absent")] for n in keys.PARTITIONS]
            self._redis.run_all(_CAN_WRITE, where)
        limits = MAX_GAP_MS, FORGET_AFTER_MS, PERSIST_EVERY_MS, MAX_OUTAGES
        self._redis.run(_BEAT, [keys.API_BEATS, keys.OUTAGES], process, *limits)

    def downtime(self, start: int, deadline: int, now: int) -> int | None:
        """The milliseconds of outage from `start` to `now`, in a turn that is past its deadline.

        None while that cannot be told: the API is away, or has not beaten since the deadline.
        """
        where = [keys.API_BEATS, keys.OUTAGES]
        redis_now, stored, logged = self._redis.run(_READ, where, now - start)
        beats, skew = [*map(int, stored)], redis_now - now  # Beats go by Redis's clock.
        start, deadline, now = start + skew, deadline + skew, now + skew
        if not beats or max(beats) < max(deadline, now - MAX_GAP_MS):
            return None
        outages = [(int(began), int(ended)) for began, ended in map(bytes.split, logged)]
        if min(beats) < now - MAX_GAP_MS:
            outages.append((min(beats), now))
        elif min(beats) < deadline:
            return None
        total, counted_to = 0, start
        for began, ended in sorted(outages):
            total += max(ended - max(began, counted_to), 0)
            counted_to = max(counted_to, ended)
        return total
