"""The Redis of one data folder: on a unix socket only, each write on disk before its reply."""

import hashlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from rommi.domain.user_error import UserError

from ..processes.supervisor import spawn
from ..processes.watchdog import Watchdog
from . import aof, disk
from .data_folder import DataFolder, try_lock
from .inventory import Inventory
from .redis_binary import redis_binary

MAX_SOCKET_PATH_LENGTH = 100
WAIT_FOR_LEFTOVER_SECONDS = 20
FROZEN_WHILE_LOADING_SECONDS = 30
CONFIGURATION = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "aof-use-rdb-preamble": "no",  # With it, one version cannot open another's data.
    "maxmemory-policy": "noeviction",
    "save": "",
    "loglevel": "warning",
}

Warn = Callable[[str, str], None]  # Takes the name of a log event, and a sentence.


def _print_warning(event: str, detail: str) -> None:
    print(f"Warning: {detail}", file=sys.stderr)


class PrivateRedis:
    def __init__(self, folder: DataFolder, warn: Warn = _print_warning) -> None:
        self._data, self._warn = folder.path, warn
        self._files = folder.path / "redis"
        self._log = folder.path / "redis.log"
        self._socket = _socket_path(folder.path)
        self.url = f"unix://{quote(str(self._socket))}"
        self.inventory = Inventory(folder.path)
        self._disk, self._has_run = disk.ROOMY, False

    @property
    def is_read_only(self) -> bool:
        return not self._disk.takes_writes

    def start(
        self, *, salvage: bool = False, may_be_gone: bool = True
    ) -> "subprocess.Popen[bytes]":
        """Check the files, and start Redis on them. The caller must hold the folder's lock.

        With `may_be_gone`, a deleted `redis/` is made again, as `rommi restore` needs.
        """
        binary = redis_binary()
        try:
            if not self._files.exists():
                self._check_files(salvage=may_be_gone)
                self._files.mkdir(mode=0o700, exist_ok=True)
            # Redis does not lock its files, so it inherits a lock that lasts as long as it does.
            with (self._files / "lock").open("a") as lock:
                self._take_from_leftover_redis(lock)
                self._check_files(salvage=salvage)
                return self._spawn(binary, lock)
        except OSError as error:
            raise self._cannot_start(disk.cause_of(error)) from None

    def _check_files(self, *, salvage: bool) -> None:
        if salvage and (done := self.inventory.salvage()):
            self._warn("data_salvaged", done)
        for warning in self.inventory.check():
            self._warn("data_cut", warning)
        for unfinished in self._files.glob("temp-rewriteaof-*.aof"):
            unfinished.unlink()  # Redis leaves it after a crash, and it may have filled the disk.

    def _spawn(self, binary: str, lock: IO[str]) -> "subprocess.Popen[bytes]":
        # A Redis that has exited may have failed at a large write.
        self._note_disk(self._disk_state(cautious=self._has_run))
        self._has_run = True
        if self.is_read_only:
            aof.blank_end_offset(self._files / "appendonlydir")
        options = {"dir": str(self._files), "unixsocket": str(self._socket), **CONFIGURATION}
        options |= self._disk.redis_options()
        words = [word for name in options for word in (f"--{name}", options[name])]
        with self._log.open("ab") as log:
            return spawn([binary, *words], stdout=log, stderr=log, pass_fds=[lock.fileno()])

    def _take_from_leftover_redis(self, lock: IO[str]) -> None:
        give_up_at = time.monotonic() + WAIT_FOR_LEFTOVER_SECONDS
        while not try_lock(lock):
            if time.monotonic() > give_up_at:
                raise UserError(f"Another Redis is still using {self._files}.")
            self.send("SHUTDOWN")
            time.sleep(0.05)

    def wait_until_loaded(self, process: "subprocess.Popen[bytes]") -> None:
        watchdog = Watchdog("redis", process.pid, FROZEN_WHILE_LOADING_SECONDS)
        while not (reply := self.send("PING")) or reply.startswith(b"-LOADING"):
            if watchdog.is_frozen(showed_life=bool(reply)):
                raise UserError(f"Redis did not start: it is frozen (see {self._log})")
            if process.poll() is not None:
                if self.is_read_only:
                    raise self._cannot_start("the disk is full")
                last = (self._log.read_text(errors="replace").strip().splitlines() or [""])[-1]
                raise UserError(f"Redis did not start: {last} (see {self._log})")
            time.sleep(0.02)

    def follow_disk_space(self) -> None:
        """Make the running Redis read-only when the disk fills, and writable when it has room."""
        with suppress(OSError):
            if self._disk == disk.ROOMY and disk.has_plenty(self._files, self._sizes()):
                return
            state = self._disk_state(cautious=self.is_read_only)
            words = " ".join(f"{name} {value}" for name, value in state.redis_options().items())
            if state != self._disk and self.send(f"CONFIG SET {words}").startswith(b"+OK"):
                self._note_disk(state)

    def send(self, command: str) -> bytes:
        """The start of Redis's reply, or nothing if none comes within a second."""
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self._socket))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(100)
        return b""

    def _disk_state(self, *, cautious: bool) -> disk.DiskState:
        spare = disk.SPARE_BYTES if cautious else disk.MIN_BYTES
        return disk.state_of(self._files, self._sizes(), spare)

    def _sizes(self) -> list[int]:
        return list(aof.sizes(self._files / "appendonlydir").values())

    def _note_disk(self, state: disk.DiskState) -> None:
        if state != self._disk:
            self._warn(state.event, f"The disk of {self._data} {state.meaning}")
        self._disk = state

    def _cannot_start(self, cause: str) -> UserError:
        return UserError(f"Cannot start Redis in {self._data}: {cause}.")


def _socket_path(folder: Path) -> Path:
    """In the data folder, unless that path is too long for a socket or cannot go in a URL."""
    inside = folder / "redis.sock"
    if len(os.fsencode(inside)) <= MAX_SOCKET_PATH_LENGTH and str(inside).isprintable():
        return inside
    name = f"rommi-{os.getuid()}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]}"
    elsewhere = Path("/tmp") / name  # Not TMPDIR: `rommi backup` has to find it from any shell.
    elsewhere.mkdir(mode=0o700, exist_ok=True)
    if elsewhere.lstat().st_uid != os.getuid():
        raise UserError(f"{elsewhere} belongs to another user. Choose a shorter --data.")
    return elsewhere / "redis.sock"
