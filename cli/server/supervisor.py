"""Keeps child processes running, and lets none of them outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import structlog

PARENT_VARIABLE = "ROMMI_SUPERVISOR"
STOP_SECONDS = 15
LONGEST_PAUSE_SECONDS = 2.0
SETTLED_SECONDS = 5

Start = Callable[[], "subprocess.Popen[bytes]"]

logger = structlog.get_logger()


@dataclass
class Child:
    name: str
    start: Start
    process: "subprocess.Popen[bytes]"
    started_at: float
    pause: float = 0.0  # The least time between two starts. It grows while the child keeps dying.


class Supervisor:
    def __init__(self) -> None:
        self._children: list[Child] = []

    def add(self, name: str, start: Start) -> "subprocess.Popen[bytes]":
        self._children.append(Child(name, start, start(), time.monotonic()))
        return self._children[-1].process

    def restart_exited(self) -> None:
        for child in self._children:
            age = time.monotonic() - child.started_at
            if child.process.poll() is not None and age >= child.pause:
                logger.warning("child_restarted", child=child.name, status=child.process.returncode)
                longer = min(child.pause * 2 or 0.25, LONGEST_PAUSE_SECONDS)
                child.pause = 0 if age > SETTLED_SECONDS else longer
                child.process, child.started_at = child.start(), time.monotonic()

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
    return PARENT_VARIABLE in os.environ


def follow_supervisor() -> None:
    """In a child: exit as soon as the supervisor is gone, even if it was killed outright."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if is_supervised():
        threading.Thread(target=watch, args=[int(os.environ[PARENT_VARIABLE])], daemon=True).start()
