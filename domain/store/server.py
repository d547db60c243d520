"""Facts about the deployment: its public keys, who is alive, and how safe its Redis is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError

from . import keys
from .connection import Connection, Script, WriteRefused

ROLES = ("worker", "dispatcher")
HEARTBEAT_LASTS_MS = 5000
OLDEST_VERSION = 7
INDEX_VERSION = 3  # Goes up when stored games need a rebuild to be in a new list or history.

_HEARTBEAT = Script("heartbeat", flags="allow-oom", uses=["clock"])
_HEARTBEAT_AGE = Script("heartbeat_age", flags="no-writes", uses=["clock"])


class ServerInfo:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def publish_key(self, key_id: str, public_key: str) -> None:
        self._redis.call("HSETNX", keys.SIGNING_KEYS, key_id, public_key)

    def public_keys(self) -> dict[str, str]:
        stored = self._redis.call("HGETALL", keys.SIGNING_KEYS)
        return {key_id.decode(): key.decode() for key_id, key in sorted(stored.items())}

    def needs_rebuild(self) -> bool:
        """Whether an earlier version stored games here, which lack the indexes added since."""
        if int(self._redis.call("GET", keys.INDEX_VERSION) or 1) >= INDEX_VERSION:
            return False
        if any(self._redis.scan("rommi:{*}:game:*")):
            return True
        with suppress(WriteRefused):
            self.note_indexes_built()
        return False

    def note_indexes_built(self) -> None:
        self._redis.call("SET", keys.INDEX_VERSION, INDEX_VERSION)

    def beat(self, role: str) -> None:
        self._redis.run(_HEARTBEAT, [keys.heartbeat(role)])

    def check_writable(self) -> None:
        """Raise `StoreUnavailable` unless Redis takes a write, which a demoted master does not."""
        self.beat("probe")

    def missing_roles(self) -> list[str]:
        ages = {role: self._redis.run(_HEARTBEAT_AGE, [keys.heartbeat(role)]) for role in ROLES}
        return [role for role, age in ages.items() if age > HEARTBEAT_LASTS_MS]

    def outdated_version(self) -> str | None:
        """The version of a Redis that is too old to run the scripts."""
        for node in self._redis.masters():
            with suppress(RedisError):
                version = str(node.info("server")["redis_version"])
                if int(version.partition(".")[0]) < OLDEST_VERSION:
                    return version
        return None

    def risks(self) -> list[str]:
        """How this Redis, as it is set up, could lose a move that was acknowledged."""
        return list(dict.fromkeys(risk for node in self._redis.masters() for risk in _risks(node)))


def _risks(node: Any) -> Iterator[str]:
    try:
        facts = node.info()
        if facts.get("maxmemory_policy", "noeviction") != "noeviction":
            yield (
                f"Redis evicts keys (maxmemory-policy {facts['maxmemory_policy']}): when it is "
                "full it will delete games. Set maxmemory-policy noeviction."
            )
        if not facts.get("aof_enabled"):
            yield (
                "Redis does not persist each write (appendonly no): a restart loses games. "
                "Set appendonly yes and appendfsync always."
            )
        elif (fsync := node.config_get("appendfsync")["appendfsync"]) != "always":
            yield (
                f"Redis does not persist a write before it answers (appendfsync {fsync}): a crash "
                "can lose the latest moves. Set appendfsync always."
            )
    except (RedisError, KeyError):  # Hosted services often withhold CONFIG.
        yield "Redis does not say how it persists. It needs appendonly yes and appendfsync always."
