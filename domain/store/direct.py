"""The short way to a plain Redis, for scripts.

A move is two scripts, and redis-py's client spent two fifths of the move's time around them: on
its pool's lock and probe, on hooks, and on encoding each argument. This uses its connections alone.
"""

from typing import Any

import hiredis
from redis import ConnectionPool
from redis.exceptions import ConnectionError, ResponseError


class Direct:
    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool
        self._idle: list[Any] = []

    def call(self, command: tuple[Any, ...]) -> Any:
        """Sends the command again if an idle connection turns out dead, as after a restart.

        So it must be safe to repeat: the append, for one, recognises its own repeat.
        """
        request = hiredis.pack_command(command)
        try:
            return self._exchange(self._idle.pop(), request)
        except IndexError:
            pass
        except ConnectionError:
            self.close()
        return self._exchange(self._pool.connection_class(**self._pool.connection_kwargs), request)

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for connection in idle:
            connection.disconnect()

    def _exchange(self, connection: Any, request: bytes) -> Any:
        try:
            connection.send_packed_command([request], check_health=False)
            reply = connection.read_response()
        except ResponseError:
            self._idle.append(connection)
            raise
        except BaseException:
            connection.disconnect()
            raise
        self._idle.append(connection)
        return reply
