"""A worker's child that moves games to the archive. It starts when the first one is due."""

import os
import sys
import threading
from contextlib import closing, suppress

from rommi.domain.archive import Archive
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.transfer import batches
from rommi.domain.write_path import now

from .settings import Settings
from .supervisor import Supervisor, stop_on_signal
from .wiring import start_part

NICENESS = 5
POLL_SECONDS = 0.5


def keep_archiver(store: Store, settings: Settings, stop: threading.Event) -> None:
    if settings.archive is None or not _wait_for_work(store, settings, stop):
        return
    with closing(Supervisor(settings.frozen_seconds)) as supervisor:
        supervisor.add_part("archiver", [sys.executable, "-P", "-m", __name__], os.environ)
        while not stop.wait(POLL_SECONDS):
            supervisor.keep_running()


def _wait_for_work(store: Store, settings: Settings, stop: threading.Event) -> bool:
    while not stop.wait(POLL_SECONDS):
        with suppress(StoreUnavailable):
            if not store.archiving.was_searched():
                for game_ids in batches(store.log.game_ids()):
                    if stop.is_set():
                        return False
                    store.archiving.add(game_ids)
                store.archiving.note_searched()
            if store.archiving.any_due(now() - settings.archive_after_seconds * 1000):
                return True
    return False


def _serve() -> None:
    from rommi.workers.archiver import Archiver

    os.nice(NICENESS)
    settings, store = start_part("archiver")
    assert settings.archive is not None
    store.log.archive = archive = Archive(settings.archive)
    Archiver(store, archive, settings.archive_after_seconds).run(stop_on_signal())


if __name__ == "__main__":
    _serve()
