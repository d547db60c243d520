"""Restarts child processes that die or freeze, and lets none of them outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import structlog

from .watchdog import Watchdog

HEARTBEAT_VARIABLE = "ROMMI_SUPERVISOR"  # The descriptor of the pipe into which a child beats.
HEARTBEAT_SECONDS = 0.2
WATCH_SECONDS = 0.5
STOP_SECONDS = 15
MAX_PAUSE_SECONDS = 2.0
SETTLED_SECONDS = 5

Start = Callable[[], "subprocess.Popen[bytes]"]

logger = structlog.get_logger()


class Child:
    def __init__(
        self, name: str, start: Start, shows_life: Callable[[], bool], frozen_seconds: float
    ) -> None:
        self.name = name
        self._spawn, self._shows_life, self._frozen_seconds = start, shows_life, frozen_seconds
        self._pause = (
            0.0  # The least time between two starts. It grows while the child keeps dying.
        )
        self._start()

    def kill_if_frozen(self) -> None:
        if self.process.poll() is None and self._watchdog.is_frozen(showed_life=self._shows_life()):
            self.process.kill()

    def restart_if_exited(self) -> None:
        age = time.monotonic() - self._started_at
        if self.process.poll() is not None and age >= self._pause:
            logger.warning("child_restarted", child=self.name, status=self.process.returncode)
            longer = min(self._pause * 2 or 0.25, MAX_PAUSE_SECONDS)
            self._pause = 0 if age > SETTLED_SECONDS else longer
            self._start()

    def _start(self) -> None:
        self.process, self._started_at = self._spawn(), time.monotonic()
        self._watchdog = Watchdog(self.name, self.process.pid, self._frozen_seconds)


class Supervisor:
    def __init__(self, frozen_seconds: float) -> None:
        self._frozen_seconds = frozen_seconds
        self._children: list[Child] = []
        self._watch_at = 0.0

    def add(
        self, name: str, start: Start, shows_life: Callable[[], bool]
    ) -> "subprocess.Popen[bytes]":
        self._children.append(Child(name, start, shows_life, self._frozen_seconds))
        return self._children[-1].process

    def add_part(
        self, name: str, command: Sequence[str], env: Mapping[str, str], *descriptors: int
    ) -> None:
        """Add a program that calls `follow_supervisor`."""
        beats, childs_end = os.pipe()
        os.set_blocking(beats, False)
        env = {**env, HEARTBEAT_VARIABLE: str(childs_end)}

        def has_beaten() -> bool:
            with suppress(BlockingIOError):
                return bool(os.read(beats, 65536))
            return False

        passed = [childs_end, *descriptors]
        self.add(name, lambda: spawn(command, env=env, pass_fds=passed), has_beaten)

    def keep_running(self) -> None:
        """Call this often."""
        if time.monotonic() >= self._watch_at:
            for child in self._children:
                child.kill_if_frozen()
            self._watch_at = time.monotonic() + WATCH_SECONDS
        for child in self._children:
            child.restart_if_exited()

    def close(self) -> None:
        """Stop the children. Redis goes last, because the others need it to finish their work."""
        for last in (False, True):
            stop_all([each.process for each in self._children if (each.name == "redis") == last])


def stop_all(processes: "list[subprocess.Popen[bytes]]") -> None:
    give_up_at = time.monotonic() + STOP_SECONDS
    for process in processes:
        process.terminate()
        process.send_signal(signal.SIGCONT)  # A paused process takes no other signal.
    for process in processes:
        try:
            process.wait(max(give_up_at - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def stop_on_signal() -> threading.Event:
    stop = threading.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: threading.Thread(target=stop.set).start())
    return stop


def spawn(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a child that dies with this process and ignores Ctrl-C.

    A terminal sends Ctrl-C to every process, so Redis would stop before the API had drained.
    """

    def prepare() -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        die_with_parent()

    return subprocess.Popen(command, stdin=subprocess.DEVNULL, preexec_fn=prepare, **options)


def die_with_parent() -> None:
    """Only Linux can do this. Elsewhere Rommi's own programs have `follow_supervisor`."""
    if sys.platform == "linux":
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def is_supervised() -> bool:
    return HEARTBEAT_VARIABLE in os.environ


def follow_supervisor() -> None:
    """In a child: send heartbeats, and exit when the supervisor is gone and the pipe breaks."""

    def beat(pipe: int) -> None:
        with suppress(BrokenPipeError):
            while os.write(pipe, b"."):
                time.sleep(HEARTBEAT_SECONDS)
        os._exit(1)

    if is_supervised():
        pipe = int(os.environ[HEARTBEAT_VARIABLE])
        threading.Thread(target=beat, args=[pipe], daemon=True).start()
