"""A running program that is spoken to in lines, under a time limit."""

import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO

from rommi.domain.plain_text import printable

from .errors import BotFailure
from .sandbox import Sandbox

REAPER = Path(__file__).resolve().with_name("reaper.py")
MAX_LINE_BYTES = 1 << 18
MAX_LOG = 1 << 20
KILL_SECONDS = 5


class Program:
    """Its methods raise `TimeoutError` at the deadline, and `BotFailure` if it has ended."""

    def __init__(self, command: list[str], sandbox: Sandbox | None) -> None:
        memory_mb = sandbox.memory_mb if sandbox else 0
        command = sandbox.wrap(command) if sandbox else command
        self._lifeline, far_end = socket.socketpair()
        arguments = [str(REAPER), str(far_end.fileno()), str(memory_mb), *command]
        with far_end:
            self._reaper = subprocess.Popen(
                [sys.executable, "-I", "-S", *arguments],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Given the owner's own log, a bot could read it back, or read the terminal.
                stderr=subprocess.PIPE if sandbox else None,
                env=sandbox.environment() if sandbox else None,
                pass_fds=[far_end.fileno()],
                start_new_session=True,  # Ctrl-C is for the owner, which ends its bots itself.
            )
        assert self._reaper.stdin and self._reaper.stdout
        self._input, self._output = self._reaper.stdin, self._reaper.stdout
        os.set_blocking(self._input.fileno(), False)
        self._relay = None
        if log := self._reaper.stderr:
            self._relay = Thread(target=_relay, args=[log], daemon=True)
            self._relay.start()

    def write_line(self, line: bytes, deadline: float) -> None:
        if _ready(self._output.fileno(), select.POLLIN, 0) and self._read().strip():
            raise BotFailure("wrote a line that was not asked for")
        rest = memoryview(line + b"\n")
        while rest:
            try:
                rest = rest[os.write(self._input.fileno(), rest) :]
            except BlockingIOError:
                _wait(self._input.fileno(), select.POLLOUT, deadline)
            except BrokenPipeError:
                raise self._ending() from None

    def read_line(self, deadline: float) -> bytes:
        """All that the program has written, once that ends a line that is not blank."""
        text = b""
        while not (text.endswith(b"\n") and text.strip()):
            _wait(self._output.fileno(), select.POLLIN, deadline)
            text += self._read()
            if len(text) > MAX_LINE_BYTES:
                raise BotFailure(f"answered with over {MAX_LINE_BYTES:,} bytes")
        return text

    def interrupt(self) -> None:
        with suppress(OSError):  # It may have been stopped meanwhile.
            self._lifeline.shutdown(socket.SHUT_WR)

    def stop(self, grace_seconds: float = 0) -> None:
        """Close its input, give it time to exit, and kill whatever is left."""
        self._input.close()
        _ready(self._lifeline.fileno(), select.POLLIN, grace_seconds)
        self._lifeline.close()
        # The reaper holds the output open until it has killed everything.
        _ready(self._output.fileno(), select.POLLHUP, KILL_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._reaper.pid, signal.SIGKILL)
        self._reaper.wait()
        self._output.close()
        if self._relay:
            self._relay.join(KILL_SECONDS)

    def _read(self) -> bytes:
        if chunk := os.read(self._output.fileno(), 1 << 16):
            return chunk
        raise self._ending()

    def _ending(self) -> BotFailure:
        return BotFailure(self._lifeline.recv(1024).decode() or "was killed")


def _relay(log: IO[bytes]) -> None:
    """Copy the start of a log to standard error, without anything that a terminal would act on."""
    room = MAX_LOG
    with log:
        while chunk := log.read(1 << 16):
            if room > 0:
                lines = chunk.decode(errors="replace").expandtabs().split("\n")
                with suppress(OSError):
                    os.write(2, "\n".join(map(printable, lines)).encode())
            room -= len(chunk)


def _wait(descriptor: int, event: int, deadline: float) -> None:
    # In steps, because the deadline may be further off than `poll` can count.
    while not _ready(descriptor, event, min(3600, deadline - time.monotonic())):
        if time.monotonic() >= deadline:
            raise TimeoutError


def _ready(descriptor: int, event: int, seconds: float) -> bool:
    watched = select.poll()
    watched.register(descriptor, event)
    return bool(watched.poll(1000 * max(seconds, 0)))
