"""Whether a Redis is new enough, and set up to keep what it is given."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError

from .connection import Connection

OLDEST_VERSION = 7


def outdated_version(redis: Connection) -> str | None:
    """The version of a Redis that is too old to run the scripts."""
    for node in redis.masters():
        with suppress(RedisError):
            version = str(node.info("server")["redis_version"])
            if int(version.partition(".")[0]) < OLDEST_VERSION:
                return version
    return None


def risks(redis: Connection) -> list[str]:
    """How this Redis, as it is set up, could lose a move that was acknowledged."""
    return list(dict.fromkeys(risk for node in redis.masters() for risk in _risks(node)))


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
