"""Following an address that moves to a new master, as a load balancer's or a DNS name does.

Open connections stay with the old master, which goes on answering reads. So a connection whose
write is refused is opened again, and once any connection reaches another server, all the others
in its pool are opened again too.
"""

import re
import time
from typing import Any

from redis import ConnectionPool
from redis.exceptions import ConnectionError, ResponseError

# The errors of a replica, of one that has lost its master, and of a master that is cut off.
NOT_THE_MASTER = ("READONLY", "MASTERDOWN", "NOREPLICAS")
RECONNECT_SECONDS = 0.2  # While writes are refused, reconnect no more often than this.


def follow_master(pool: ConnectionPool) -> None:
    """Call this before the pool has made a connection."""
    base: Any = pool.connection_class  # TCP, TLS or a unix socket, as the URL says.
    newest_server: list[bytes] = []

    class FollowingConnection(base):  # type: ignore[misc]
        _server: list[bytes] | None = None
        _refused, _connected_at = False, 0.0

        def on_connect_check_health(self, check_health: bool = True) -> None:
            nonlocal newest_server
            super().on_connect_check_health(check_health)
            self.send_command("INFO", "server", check_health=False)
            self._server = newest_server = re.findall(rb"run_id:(\w+)", self.read_response())
            self._refused, self._connected_at = False, time.monotonic()

        def read_response(self, *args: Any, **options: Any) -> Any:
            try:
                return super().read_response(*args, **options)
            except ResponseError as error:
                self._refused |= error.status_code in NOT_THE_MASTER
                raise

        def is_stale(self) -> bool:
            if self._server != newest_server:
                return True
            return self._refused and time.monotonic() - self._connected_at > RECONNECT_SECONDS

        def can_read(self, timeout: float = 0) -> Any:
            """The pool calls this before it lends a connection, and a subscriber while it waits."""
            if self.is_stale():
                raise ConnectionError("The address may lead to a new master.")
            return super().can_read(timeout)

    pool.connection_class = FollowingConnection
