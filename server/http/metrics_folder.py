"""The folder in which the API's processes share their metrics.

Prometheus maps its files into memory, and a process that touches a page for which the disk has
no room is killed with SIGBUS.
"""

import os
from contextlib import suppress
from pathlib import Path

from prometheus_client import multiprocess, values

from ..data import disk


class MetricsFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def create(self) -> None:
        self.remove()
        with suppress(OSError):
            self._path.mkdir(mode=0o700, exist_ok=True)

    def join(self) -> None:
        """In a new process, before it makes a metric. On a full disk it counts by itself."""
        os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
        if self._path.is_dir() and not disk.is_full(self._path):
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(self._path)
        values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]

    def allocate(self, pid: int) -> None:
        """Fill the holes in a process's files while the disk has room."""
        for path in self._path.glob(f"*_{pid}.db"):
            with suppress(OSError), path.open("r+b") as file:
                os.pwrite(file.fileno(), file.read(), 0)

    def forget(self, pid: int) -> None:
        multiprocess.mark_process_dead(pid, str(self._path))  # type: ignore[no-untyped-call]

    def remove(self) -> None:
        """Remove only Prometheus's files: the operator may have others in a folder of this name."""
        with suppress(OSError):
            for kind in ("counter", "gauge_livesum", "histogram"):
                for file in self._path.glob(f"{kind}_[0-9]*.db"):
                    file.unlink()
            self._path.rmdir()
