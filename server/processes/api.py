"""The API alone. After its checks, the process becomes gunicorn."""

import os
from collections.abc import Callable

from ..http import http_server
from ..http.listener import listen, url_of
from ..startup import start_part


def run_api(host: str, port: int, on_listening: Callable[[str], None]) -> None:
    settings, store = start_part("api")
    store.close()
    listener = listen(host, port)
    listener.set_inheritable(True)
    on_listening(url_of(listener))
    command = http_server.command(listener.fileno(), settings)
    os.execv(command[0], command)
