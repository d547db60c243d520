"""What a Redis user has to be allowed, and which of that it lacks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from redis import Redis
from redis.exceptions import ResponseError


class Needs(NamedTuple):
    prefix: str  # Of every key and channel.
    commands: Mapping[int, str]  # Names, by a number of arguments that they accept.


STORE = Needs(
    "rommi:",
    {
        0: "info ping time unsubscribe",
        1: "del exists get hgetall hkeys hlen hvals llen persist pexpiretime scan smembers "
        "subscribe type unlink xlen zcard",
        2: "eval evalsha expire expireat hdel hexists hget hmget lindex publish rename rpush sadd "
        "set setnx sismember srem zrem zscan zscore",
        3: "getrange hincrby hset hsetnx lrange xrange zadd zrange zremrangebyrank "
        "zremrangebyscore",
        4: "xadd",
    },
)
QUEUE = Needs(
    "rq:",
    {
        0: "info ping",
        1: "del exists hgetall llen smembers",
        2: "blpop expire rpush sadd srem",
        3: "hset lrange zrangebyscore",
    },
)


def missing_permissions(node: Redis, needs: Needs) -> list[str]:
    """As rules for `ACL SETUSER`, such as `+xadd`, `~rommi:*` or `&rommi:*`.

    Redis checks a command's permissions as it queues it, so each one is tried in a transaction
    that is never executed. `ACL DRYRUN` would need an administrator.
    """
    connection: Any = node.connection_pool.get_connection()
    try:
        for name in ("multi", "exec", "multi"):
            if _refusal(connection, name):
                return [f"+{name}"]
        rules = set()
        for count, names in needs.commands.items():
            for name in names.split():
                refusal = _refusal(connection, name, *[f"{needs.prefix}probe"] * count)
                if f"'{name}' command" in refusal:
                    rules.add(f"+{name}")
                elif refusal:
                    rules.add(f"{'&' if 'channel' in refusal else '~'}{needs.prefix}*")
        return sorted(rules)
    finally:
        connection.disconnect()  # This discards the transaction.
        node.connection_pool.release(connection)


def _refusal(connection: Any, *command: str) -> str:
    connection.send_command(*command)
    try:
        connection.read_response()
    except ResponseError as error:
        if error.status_code == "NOPERM" or "NOPERM" in str(error):  # EXEC's error quotes it.
            return str(error)
        if command == ("multi",):  # Outside a transaction the other commands would run.
            raise
    return ""  # Errors such as MOVED and OOM come only after the permissions have been checked.
