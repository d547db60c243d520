"""Notices when an outside Redis has been emptied, or put back to an older copy.

`rommi serve` keeps raising a mark in Redis, and notes it in the data folder. The note is one step
behind, so that the last seconds, which a power cut or a failover may take, stop no start.
"""

import json
import threading
from contextlib import closing, suppress

import structlog

from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.user_error import UserError
from rommi.domain.whole_file import atomic_write

from ..connections import shown
from .data_folder import DataFolder

STEP_SECONDS = 30

logger = structlog.get_logger()


class OutsideRedis:
    def __init__(self, url: str, folder: DataFolder) -> None:
        self._url, self._address = url, shown(url)
        self._note = folder.path / "outside-redis.json"
        self._loss = f"The Redis at {self._address} has been emptied, or is an older copy."

    def check(self, store: Store, *, salvage: bool) -> None:
        if store.data_version.mark() >= self._noted():
            return
        if not salvage:
            raise UserError(
                f"{self._loss} Put its data back, or `rommi restore` a backup and then run "
                "`rommi serve --salvage` once, which goes on with what is there."
            )
        self._note.unlink()
        logger.warning("data_salvaged", detail=f"{self._loss} Starting with what is left.")

    def follow(self, stop: threading.Event) -> None:
        """After a loss the note stays as it is, so that the next start is refused."""
        last = 0
        while True:
            with suppress(StoreUnavailable, OSError), closing(Store(self._url)) as store:
                if (mark := store.data_version.mark()) < self._noted():
                    logger.error("data_missing", detail=self._loss)
                    return
                self._write(min(last, mark))
                store.data_version.raise_mark(last := mark + 1)
            if stop.wait(STEP_SECONDS):
                return

    def _noted(self) -> int:
        try:
            return int(json.loads(self._note.read_bytes())[self._address])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return 0

    def _write(self, mark: int) -> None:
        if mark > self._noted():
            with atomic_write(self._note, "mark") as draft:
                draft.write(json.dumps({self._address: mark}).encode())
