"""Whether a worker and a dispatcher are alive, and Redis takes their writes."""

from . import keys
from .connection import Connection, Script

ROLES = ("worker", "dispatcher")
HEARTBEAT_LASTS_MS = 5000

_HEARTBEAT = Script("heartbeat", flags="allow-oom", uses=["clock"])
_HEARTBEAT_AGE = Script("heartbeat_age", flags="no-writes", uses=["clock"])
_CAN_WRITE = Script("can_write")


class Heartbeats:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def beat(self, role: str) -> None:
        self._redis.run(_HEARTBEAT, [keys.heartbeat(role)])

    def check_writable(self) -> None:
        """Raise `StoreUnavailable` unless Redis would take a move, on every master."""
        partitions = keys.PARTITIONS if self._redis.is_cluster else keys.PARTITIONS[:1]
        self._redis.run_all(_CAN_WRITE, [[keys.leases(each)] for each in partitions])

    def missing_roles(self) -> list[str]:
        ages = {role: self._redis.run(_HEARTBEAT_AGE, [keys.heartbeat(role)]) for role in ROLES}
        return [role for role, age in ages.items() if age > HEARTBEAT_LASTS_MS]
