"""The listening socket, opened first so that a port in use is reported before anything starts."""

import errno
import socket
import time

from rommi.domain.user_error import UserError

BACKLOG = 2048


def listen(host: str, port: int, wait_seconds: float = 0) -> socket.socket:
    """Wait up to `wait_seconds` for a server that is exiting to release the port."""
    give_up_at = time.monotonic() + wait_seconds
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise UserError(f"Cannot listen on {host} port {port}: {cause}.") from None
            if time.monotonic() >= give_up_at:
                detail = f"Port {port} on {host} is already in use. Choose another with --port."
                raise UserError(detail) from None
        time.sleep(0.05)


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
