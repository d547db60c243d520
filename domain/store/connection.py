"""A client for one Redis or a cluster, which reports every outage as `StoreUnavailable`."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib.resources import files
from typing import Any

from redis import ConnectionPool, Redis, RedisCluster, UnixDomainSocketConnection
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import (
    NoScriptError,
    OutOfMemoryError,
    RedisClusterException,
    RedisError,
    ResponseError,
)
from redis.retry import Retry

from .batching import ScriptBatcher
from .failover import NOT_THE_MASTER, follow_master

TIMEOUT_SECONDS = 1.5
RETRY_WITHIN_SECONDS = 0.3  # After a slower failure, a second try could end past two seconds.
Argument = str | bytes | int | float

_FAILURES = (RedisError, RedisClusterException, OSError)
_WRITE_REFUSALS = ("MISCONF", *NOT_THE_MASTER)
_TRANSIENT_ERRORS = ("BUSY", "ACL failure", *_WRITE_REFUSALS)
_SOURCES: dict[Argument, str] = {}  # Of all scripts, by their hashes.


class StoreUnavailable(Exception):
    """Redis did not answer, or cannot write just now. A write may or may not have happened."""


class WriteRefused(StoreUnavailable):
    """Redis answers, but is read-only, full or short of replicas. Reads may still work."""


class StoreFull(WriteRefused):
    """Redis has reached its `maxmemory`."""


class ArchiveUnavailable(StoreUnavailable):
    """The archive did not answer, or did not give what it should have. Redis may be well."""


class Script:
    """`lua/NAME.lua`, preceded by the files named in `uses`.

    With the `#!lua` line Redis refuses a script whole when memory is full, not half way through.
    """

    def __init__(self, name: str, *, flags: str = "", uses: Sequence[str] = ()) -> None:
        folder = files(__package__) / "lua"
        parts = [(folder / f"{part}.lua").read_text() for part in (*uses, name)]
        self.source = "\n".join([f"#!lua flags={flags}" if flags else "#!lua", *parts])
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        _SOURCES[self.sha] = self.source


class _UnixConnection(UnixDomainSocketConnection):
    host, port = "", 0  # redis-py reads them when connecting times out, and they are missing.


class Connection:
    deadline: Callable[[], AbstractContextManager[None]] = nullcontext
    """A time limit for a whole call, because a cluster's client may time out once per node."""

    overdraft: float = 0
    """How many more bytes of writes it may send to a Redis that is full."""

    def __init__(self, url: str) -> None:
        # No retries after a timeout: a caller has to learn of an outage within two seconds.
        options: dict[str, Any] = {
            "protocol": 2,
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
            "max_connections": 4096,
        }
        self.client: Any = Redis.from_url(url, **options)
        if url.startswith("unix://"):
            self.client.connection_pool.connection_class = _UnixConnection
        follow_master(self.client.connection_pool)
        self._batchers = {"": ScriptBatcher(self.client.connection_pool)}  # On a cluster, by node.
        self._failing_nodes: set[str] = set()
        try:
            self.is_cluster = bool(self.client.info("cluster").get("cluster_enabled"))
            if self.is_cluster:
                # If the user may not ask this, RedisCluster would say that there is no cluster.
                self.client.cluster("SLOTS")
                self.client.close()
                self.client = RedisCluster.from_url(url, **options)
        except _FAILURES as error:
            self.client.close()
            raise StoreUnavailable(str(error)) from error

    def call(self, *command: Argument) -> Any:
        try:
            with self.deadline():
                return self.client.execute_command(*command)
        except _FAILURES as error:
            return self._raise_or_overdraw(error, command)

    def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        """Run a script. It may reach Redis twice, and has to be safe to repeat."""
        command = ("EVALSHA", script.sha, len(keys), *keys, *args)
        try:
            return self._batched(command, keys[0] if keys else "")
        except NoScriptError:
            return self.call("EVAL", script.source, *command[2:])
        except _FAILURES as error:
            return self._raise_or_overdraw(error, command)

    def read_all(self, commands: Sequence[tuple[Argument, ...]]) -> list[Any]:
        """Like `call_all`, for reads whose replies need no conversion. One alone joins a batch."""
        if len(commands) != 1:
            return self.call_all(commands) if commands else []
        try:
            return [self._batched(commands[0], str(commands[0][1]))]
        except _FAILURES as error:
            raise _translated(error) from error

    def call_all(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """Several commands in one round trip to each node. Not a transaction."""
        try:
            with self.deadline(), self.client.pipeline(transaction=False) as pipeline:
                for command in commands:
                    pipeline.execute_command(*command)
                replies = pipeline.execute(raise_on_error=not self.overdraft)
        except _FAILURES as error:
            raise _translated(error) from error
        return [
            self._raise_or_overdraw(reply, command) if isinstance(reply, Exception) else reply
            for command, reply in zip(commands, replies, strict=True)
        ]

    def run_all(
        self, script: Script, key_sets: Sequence[Sequence[str]], *args: Argument
    ) -> list[Any]:
        """A script that is safe to repeat, once for each set of keys."""
        return self.run_each(script, [(keys, args) for keys in key_sets])

    def run_each(
        self, script: Script, runs: Iterable[tuple[Sequence[str], Sequence[Argument]]]
    ) -> list[Any]:
        """Like `run_all`, where each set of keys has arguments of its own."""
        calls = [(len(keys), *keys, *args) for keys, args in runs]
        try:
            return self.call_all([("EVALSHA", script.sha, *call) for call in calls])
        except NoScriptError:
            return self.call_all([("EVAL", script.source, *call) for call in calls])

    def scan(self, pattern: str) -> Iterator[str]:
        """The keys that match, on all nodes. A key may come twice."""
        try:
            for key in self.client.scan_iter(match=pattern, count=1000):
                yield key.decode()
        except _FAILURES as error:
            raise _translated(error) from error

    def masters(self) -> list[Any]:
        """A plain client for each node that takes writes."""
        if not self.is_cluster:
            return [self.client]
        return [self.client.get_redis_connection(node) for node in self.client.get_primaries()]

    def close(self) -> None:
        for batcher in self._batchers.values():
            batcher.close()
        self.client.close()

    def _raise_or_overdraw(self, error: Exception, command: Sequence[Argument]) -> Any:
        """A command that a full Redis has refused has done nothing, so it can be sent again."""
        if not isinstance(translated := _translated(error), StoreFull) or self.overdraft <= 0:
            raise translated from error
        self.overdraft -= sum(len(word) for word in command if isinstance(word, str | bytes))
        return self.call(*_allowing_oom(*command))

    def _batched(self, command: tuple[Argument, ...], key: str) -> Any:
        """Only the cluster's client follows a failover or a moved slot. So after a fault, a node's
        commands go through that client until one of them succeeds."""
        if not self.is_cluster:
            return self._batchers[""].call(command)
        node, started = self.client.get_node_from_key(key), time.monotonic()
        if node.name not in self._failing_nodes:
            try:
                return self._batcher_for(node).call(command)
            except NoScriptError:
                raise
            except _FAILURES:
                self._failing_nodes.add(node.name)
                if time.monotonic() - started > RETRY_WITHIN_SECONDS:
                    raise
        reply = self.call(*command)
        self._failing_nodes.discard(node.name)
        return reply

    def _batcher_for(self, node: ClusterNode) -> ScriptBatcher:
        if node.name not in self._batchers:
            like = self.client.get_redis_connection(node).connection_pool
            follow_master(pool := ConnectionPool(like.connection_class, **like.connection_kwargs))
            self._batchers[node.name] = ScriptBatcher(pool)
        return self._batchers[node.name]


def _allowing_oom(name: Argument, first: Argument, *rest: Argument) -> tuple[Argument, ...]:
    """The same command as a script that Redis runs even when it is full."""
    header = "#!lua flags=allow-oom\n"
    if name in ("EVAL", "EVALSHA"):
        source = _SOURCES.get(first, str(first))
        return "EVAL", header + source.partition("\n")[2], *rest
    return "EVAL", header + "return redis.call(unpack(ARGV))", 1, first, name, first, *rest


def _translated(error: Exception) -> Exception:
    """Errors that mean a bug in Rommi keep their type. The others are outages."""
    if isinstance(error, NoScriptError):
        return NoScriptError(str(error))
    if isinstance(error, OutOfMemoryError):
        return StoreFull("Redis is full: it has reached its maxmemory.")
    if isinstance(error, ResponseError) and error.status_code in _WRITE_REFUSALS:
        return WriteRefused(str(error))
    if type(error) is ResponseError and not any(word in str(error) for word in _TRANSIENT_ERRORS):
        return ResponseError(str(error))
    return StoreUnavailable(str(error))
