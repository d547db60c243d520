"""The archive in an API process, where a call that blocked would stop every other request."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

import gevent
from gevent.threadpool import ThreadPool

from rommi.domain.archive import Archive, ArchiveLocation
from rommi.domain.store import ArchiveUnavailable
from rommi.domain.store.connection import TIMEOUT_SECONDS

if TYPE_CHECKING:
    from rommi.domain.archive.database import Database

Result = TypeVar("Result")

THREADS = 4
LONG_WAIT_SECONDS = 1  # SQLite gives up on a lock just before the deadline.
RETRY_SECONDS = 0.5


class ThreadedArchive(Archive):
    """Reads in real threads, with a deadline. Once a read has waited in vain, only one caller at
    a time waits for the archive, and the others are refused at once."""

    def __init__(self, location: ArchiveLocation) -> None:
        super().__init__(location)
        self._threads = ThreadPool(THREADS)
        self._retry_at = 0.0

    @cached_property
    def _opening(self) -> Any:
        """Gives a `Database` for each thread, so that no two share one of gevent's locks."""

        def open_all() -> "list[Database]":
            from rommi.domain.archive.database import Database

            return [Database(self.location) for _ in range(THREADS)]

        return self._threads.spawn(open_all)

    def _read(self, query: "Callable[[Database], Result]") -> Result:
        idle = self._opening.get()  # It only imports, which has no deadline.
        if (began := time.monotonic()) < self._retry_at:
            raise self._silent()
        if self._retry_at:
            self._retry_at = began + TIMEOUT_SECONDS
        try:
            with gevent.Timeout(TIMEOUT_SECONDS, TimeoutError):
                outcome = self._threads.spawn(_attempt, query, idle).get()
        except TimeoutError:
            outcome = self._silent()
        in_vain = isinstance(outcome, Exception) and time.monotonic() > began + LONG_WAIT_SECONDS
        self._retry_at = time.monotonic() + RETRY_SECONDS if in_vain else 0
        if isinstance(outcome, Exception):
            raise outcome
        return cast("Result", outcome)

    def _silent(self) -> ArchiveUnavailable:
        return ArchiveUnavailable(f"The archive at {self.location} does not answer.")


def _attempt(query: "Callable[[Database], Result]", idle: "list[Database]") -> Result | Exception:
    """An error is returned, because gevent would print one that a thread raised."""
    database = idle.pop()
    try:
        return query(database)
    except Exception as error:
        return error
    finally:
        idle.append(database)
