"""The Redis of one data folder: on a unix socket only, each write on disk before its reply."""

import hashlib
import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from click import ClickException

from .data_folder import DataFolder, try_lock
from .redis_binary import redis_binary
from .supervisor import spawn

LONGEST_SOCKET_PATH = 100
WAIT_FOR_LEFTOVER_SECONDS = 20
CONFIGURATION = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-use-rdb-preamble": "no",  # With it, one version cannot open another's data.
    "maxmemory-policy": "noeviction",
    "save": "",
    "loglevel": "warning",
}


class PrivateRedis:
    def __init__(self, folder: DataFolder) -> None:
        self._files = folder.path / "redis"
        self._log = folder.path / "redis.log"
        self._socket = _socket_path(folder.path)
        self.url = f"unix://{quote(str(self._socket))}"

    def start(self) -> "subprocess.Popen[bytes]":
        """The caller must hold the folder's lock."""
        try:
            return self._start()
        except OSError as error:
            raise ClickException(f"Cannot start Redis: {error}") from None

    def _start(self) -> "subprocess.Popen[bytes]":
        self._files.mkdir(mode=0o700, exist_ok=True)
        options = {"dir": str(self._files), "unixsocket": str(self._socket), **CONFIGURATION}
        command = [
            redis_binary(),
            *(word for name in options for word in (f"--{name}", options[name])),
        ]
        # Redis does not lock its files, so it inherits a lock that lasts as long as it does.
        with (self._files / "lock").open("a") as lock, self._log.open("ab") as log:
            give_up_at = time.monotonic() + WAIT_FOR_LEFTOVER_SECONDS
            while not try_lock(lock):
                if time.monotonic() > give_up_at:
                    raise ClickException(f"Another Redis is still using {self._files}.")
                self._send("SHUTDOWN")
                time.sleep(0.05)
            return spawn(command, stdout=log, stderr=log, pass_fds=[lock.fileno()])

    def wait_until_loaded(self, process: "subprocess.Popen[bytes]") -> None:
        while not self.answers():
            if process.poll() is not None:
                last = (self._log.read_text(errors="replace").strip().splitlines() or [""])[-1]
                raise ClickException(f"Redis did not start: {last} (see {self._log})")
            time.sleep(0.02)

    def answers(self) -> bool:
        return self._send("PING").startswith(b"+PONG")

    def _send(self, command: str) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self._socket))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(100)
        return b""


def _socket_path(folder: Path) -> Path:
    """In the data folder, unless that path is too long for a socket or cannot go in a URL."""
    inside = folder / "redis.sock"
    if len(os.fsencode(inside)) <= LONGEST_SOCKET_PATH and str(inside).isprintable():
        return inside
    name = f"rommi-{os.getuid()}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]}"
    elsewhere = Path("/tmp") / name  # Not TMPDIR: `rommi backup` has to find it from any shell.
    elsewhere.mkdir(mode=0o700, exist_ok=True)
    if elsewhere.lstat().st_uid != os.getuid():
        raise ClickException(f"{elsewhere} belongs to another user. Choose a shorter --data.")
    return elsewhere / "redis.sock"
