"""The API under gunicorn, on a socket that is already listening: see `command`.

This is a program of its own because gevent has to patch a process before Redis's client and
Flask are imported. They are imported in the workers, after the fork.
"""

import logging
import os
import resource
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from ..processes.supervisor import die_with_parent, follow_supervisor
from ..processes.watchdog import Watchdog
from .metrics_folder import MetricsFolder

if TYPE_CHECKING:
    from ..settings import Settings

DRAIN_SECONDS = 10
MAX_FILES = 25_000
CLIENTS_SHARE = 0.8  # The other files are for Redis, the archive and the process itself.


class WatchfulArbiter(Arbiter):
    """Gunicorn's own timeout takes a busy or suspended machine for a frozen worker."""

    def __init__(self, app: BaseApplication, frozen_seconds: int) -> None:
        super().__init__(app)
        self._frozen_seconds = frozen_seconds
        self._watched: dict[int, tuple[Watchdog, float]] = {}  # With each worker's last beat.

    def murder_workers(self) -> None:
        before, self._watched = self._watched, {}
        for pid, worker in list(self.WORKERS.items()):
            watchdog, last_beat = before.get(pid) or (Watchdog("api", pid, self._frozen_seconds), 0)
            with suppress(OSError, ValueError):  # It has just exited.
                self._watched[pid] = watchdog, (beat := worker.tmp.last_update())
                if watchdog.is_frozen(showed_life=beat != last_beat):
                    self.kill_worker(pid, signal.SIGKILL)


class HttpServer(BaseApplication):
    def __init__(
        self, descriptor: int, processes: int, log_level: str, metrics: MetricsFolder
    ) -> None:
        def prepare_worker(arbiter: Any, worker: Any) -> None:
            die_with_parent()
            metrics.join()

        self._options = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": f"{__package__}.capped_worker.CappedWorker",
            "worker_connections": _most_connections(),
            "worker_tmp_dir": _heartbeat_folder(),
            "keepalive": 75,
            # Gunicorn refuses a long URL before it has read the Origin header. With its highest
            # limit most get as far as the middleware, whose refusal a browser can read.
            "limit_request_line": 8190,
            "graceful_timeout": DRAIN_SECONDS,
            "forwarded_allow_ips": "",  # The application reads proxies' headers itself.
            "loglevel": "warning",
            "proc_name": "rommi-api",
            "control_socket_disable": True,
            "on_starting": lambda arbiter: _take_over_logs(log_level),
            "post_fork": prepare_worker,
            "post_worker_init": lambda worker: metrics.allocate(worker.pid),
            "pre_request": lambda worker, request: worker.drain.begin_request(),
            "post_request": lambda worker, request: worker.drain.end_request(),
            "child_exit": lambda arbiter, worker: metrics.forget(worker.pid),
            "on_exit": lambda arbiter: metrics.remove(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        return None  # Each worker makes its own application.


def _take_over_logs(level: str) -> None:
    from ..logs import configure_logs

    configure_logs(level, "api")
    logging.getLogger("gunicorn.error").handlers.clear()
    logging.getLogger("gunicorn.error").propagate = True


def _heartbeat_folder() -> str | None:
    """In memory if possible, so that a slow or full disk does not stop gunicorn's heartbeats."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        if 0 <= soft < MAX_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (MAX_FILES if hard < 0 else min(MAX_FILES, hard), hard)
            )


def _most_connections() -> int:
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return int(CLIENTS_SHARE * (files if 0 <= files < MAX_FILES else MAX_FILES))


def command(descriptor: int, settings: "Settings", metrics: Path | None = None) -> list[str]:
    """`metrics` is the folder for the counters that its processes share."""
    arguments = [descriptor, settings.api_processes, settings.frozen_seconds, settings.log_level]
    return [sys.executable, "-P", "-m", __spec__.name, *map(str, [*arguments, metrics or ""])]


def _main(descriptor: str, processes: str, frozen_seconds: str, log_level: str, path: str) -> None:
    follow_supervisor()
    _allow_many_connections()
    metrics = MetricsFolder(Path(path or tempfile.mkdtemp(prefix="rommi-metrics-")))
    metrics.create()
    server = HttpServer(int(descriptor), int(processes), log_level, metrics)
    WatchfulArbiter(server, int(frozen_seconds)).run()


if __name__ == "__main__":
    _main(*sys.argv[1:])
