"""The API under gunicorn, on a socket that is already listening: see `command`.

This is a program of its own because gevent has to patch a process before Redis's client and
Flask are imported. They are imported in the workers, after the fork.
"""

import logging
import os
import resource
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gunicorn.app.base import BaseApplication

from .supervisor import die_with_parent, follow_supervisor

if TYPE_CHECKING:
    from .settings import Settings

DRAIN_SECONDS = 10
MAX_CONNECTIONS = 20_000


class HttpServer(BaseApplication):
    def __init__(self, descriptor: int, processes: int, log_level: str, metrics: Path) -> None:
        def forget_gauges(arbiter: Any, worker: Any) -> None:
            (metrics / f"gauge_livesum_{worker.pid}.db").unlink(missing_ok=True)

        self._options = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": f"{__package__}.http_worker.HttpWorker",
            "worker_connections": MAX_CONNECTIONS,
            "keepalive": 75,
            "graceful_timeout": DRAIN_SECONDS,
            "loglevel": "warning",
            "proc_name": "rommi-api",
            "control_socket_disable": True,
            "on_starting": lambda arbiter: _take_over_logs(log_level),
            "post_fork": lambda arbiter, worker: die_with_parent(),
            "child_exit": forget_gauges,
            "on_exit": lambda arbiter: _remove_counters(metrics),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        return None  # Each worker makes its own application.


def _take_over_logs(level: str) -> None:
    from .logs import configure_logs

    configure_logs(level, "api")
    logging.getLogger("gunicorn.error").handlers.clear()
    logging.getLogger("gunicorn.error").propagate = True


def _remove_counters(folder: Path) -> None:
    """Remove only Prometheus's files: the operator may have others in a folder of this name."""
    with suppress(OSError):
        for kind in ("counter", "gauge_livesum", "histogram"):
            for file in folder.glob(f"{kind}_[0-9]*.db"):
                file.unlink()
        folder.rmdir()


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + 5000
    with suppress(ValueError, OSError):
        if 0 <= soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
            )


def command(descriptor: int, settings: "Settings", metrics: Path | None = None) -> list[str]:
    """`metrics` is the folder for the counters that its processes share."""
    arguments = [descriptor, settings.api_processes, settings.log_level, metrics or ""]
    return [sys.executable, "-P", "-m", __spec__.name, *map(str, arguments)]


def _main(descriptor: str, processes: str, log_level: str, metrics: str) -> None:
    follow_supervisor()
    _allow_many_connections()
    folder = Path(metrics or tempfile.mkdtemp(prefix="rommi-metrics-"))
    _remove_counters(folder)
    folder.mkdir(mode=0o700, exist_ok=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    HttpServer(int(descriptor), int(processes), log_level, folder).run()


if __name__ == "__main__":
    _main(*sys.argv[1:])
