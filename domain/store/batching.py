"""Sends concurrent script calls to one Redis or node in batches, over one connection.

A move runs two scripts, and redis-py's pool, hooks and system calls would take half of its time.
The calls that arrive while a batch is in flight make up the next batch, which costs one write to
the socket and one fsync in Redis.
"""

import _thread
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import hiredis
from redis import ConnectionPool
from redis.exceptions import ConnectionError, RedisError, ResponseError

_NO_REPLY = object()


class _Call:
    __slots__ = ("gate", "opened", "reply", "request")

    def __init__(self, request: bytes) -> None:
        self.request = request
        self.reply: Any = _NO_REPLY
        # It gets an item when the reply is in, or this caller must send. Under gevent, a queue is
        # quicker than a lock or an event.
        self.gate: SimpleQueue[None] = SimpleQueue()
        self.opened = False


class ScriptBatcher:
    def __init__(self, pool: ConnectionPool) -> None:
        """The pool has to be one that `follow_master` has prepared."""
        self._connection: Any = pool.connection_class(**pool.connection_kwargs)
        # Nothing waits while holding it, so it need not be gevent's lock, which is slow.
        self._lock = _thread.RLock()
        self._calls: list[_Call] = []  # The first caller in the list sends the batch.

    def call(self, command: tuple[Any, ...]) -> Any:
        """The command has to be safe to repeat: it is sent again if the connection was dead."""
        call = _Call(hiredis.pack_command(command))
        with self._lock:
            self._calls.append(call)
            first = len(self._calls) == 1
        try:
            if not first:
                call.gate.get()
        except BaseException:  # Such as a job's timeout. This caller may be the next sender.
            threading.Thread(target=self._send_for, args=[call], daemon=True).start()
            raise
        if call.reply is _NO_REPLY:
            self._send_batch()
        if isinstance(call.reply, BaseException):
            raise call.reply
        return call.reply

    def close(self) -> None:
        self._connection.disconnect()

    def _send_for(self, call: _Call) -> None:
        """Take an interrupted caller's turn to send, so that later callers do not hang."""
        if not call.opened:
            call.gate.get()
        if call.reply is _NO_REPLY:
            with suppress(RedisError):
                self._send_batch()

    def _send_batch(self) -> None:
        try:
            time.sleep(0)  # Under gevent, this lets other ready callers join the batch.
            replies = self._exchange([call.request for call in self._calls])
        except BaseException as error:
            # Calls that arrived meanwhile fail too, or they would wait through a second timeout.
            self.close()
            self._answer([ConnectionError(str(error)) for _ in self._calls.copy()])
            raise
        self._answer(replies)

    def _exchange(self, requests: list[bytes]) -> list[Any]:
        if self._connection.is_stale():
            self.close()
        if self._connection.is_connected:
            try:
                return self._replies_to(requests)
            except ConnectionError:  # It may have died while idle, as when Redis restarts.
                self.close()
        return self._replies_to(requests)

    def _replies_to(self, requests: list[bytes]) -> list[Any]:
        self._connection.send_packed_command([b"".join(requests)], check_health=False)
        replies: list[Any] = []
        for _ in requests:
            try:
                replies.append(self._connection.read_response())
            except ResponseError as refusal:
                replies.append(refusal)
        return replies

    def _answer(self, replies: list[Any]) -> None:
        with self._lock:
            answered, self._calls = self._calls[: len(replies)], self._calls[len(replies) :]
            next_sender = self._calls[:1]
        for call, reply in zip(answered, replies, strict=True):
            call.reply = reply
        for call in answered + next_sender:
            call.opened = True
            call.gate.put(None)
