"""Tells a frozen process from one that is only slow."""

import time
from contextlib import suppress

import psutil
import structlog

MAX_TICK_SECONDS = 1.5
MAX_SILENT_CPU_SECONDS = 30
WORKING = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)

logger = structlog.get_logger()


class Watchdog:
    """Watches one process, which shows a sign of life about once a second or more often.

    It is frozen after `frozen_seconds` of silence spent stopped or asleep, or after
    MAX_SILENT_CPU_SECONDS of computing in silence. Waiting for a core or a disk does not count.
    """

    def __init__(self, name: str, pid: int, frozen_seconds: float) -> None:
        self._name, self._pid, self._frozen_seconds = name, pid, frozen_seconds
        self._checked_at = time.monotonic()
        self._idle_seconds = 0.0
        self._cpu_when_silence_began: float | None = None

    def is_frozen(self, *, showed_life: bool) -> bool:
        """Call this at least once a second. A freeze is logged."""
        previous, self._checked_at = self._checked_at, time.monotonic()
        # After a longer gap the caller was not running either, as on a suspended laptop.
        frozen = not showed_life and self._count_silence(
            min(self._checked_at - previous, MAX_TICK_SECONDS)
        )
        if frozen:
            logger.warning("child_frozen", child=self._name, child_pid=self._pid)
        if frozen or showed_life:
            self._idle_seconds, self._cpu_when_silence_began = 0.0, None
        return frozen

    def _count_silence(self, seconds: float) -> bool:
        is_working, cpu_seconds = _activity(self._pid)
        if self._cpu_when_silence_began is None:
            self._cpu_when_silence_began = cpu_seconds
        if not is_working:
            self._idle_seconds += seconds
        return (
            self._idle_seconds >= self._frozen_seconds
            or cpu_seconds - self._cpu_when_silence_began >= MAX_SILENT_CPU_SECONDS
        )


def _activity(pid: int) -> tuple[bool, float]:
    """Whether a thread is runnable or waits for a disk, and the CPU time of all threads.

    Only Linux tells the state of a thread. Elsewhere all silence counts.
    """
    is_working, cpu_seconds = False, 0.0
    with suppress(psutil.Error):  # The process, or one of its threads, may have just ended.
        cpu_seconds = sum((process := psutil.Process(pid)).cpu_times()[:2])
        threads = process.threads() if psutil.LINUX else []
        is_working = any(psutil.Process(each.id).status() in WORKING for each in threads)
    return is_working, cpu_seconds
