"""The parent of a whole server on one machine: Redis, the API, workers and the dispatcher."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import structlog

from rommi.domain.audit import SigningKey
from rommi.domain.store import Store

from ..connections import connect, connect_queues
from ..data.data_folder import DataFolder
from ..data.outside_redis import OutsideRedis
from ..data.redis_monitor import RedisMonitor
from ..http import http_server
from ..http.listener import listen, url_of
from ..http.probe import Probe
from ..logs import configure_logs
from ..settings import Settings, read_settings
from ..startup import archive_of, check_archive, warn_of_risks
from .supervisor import Supervisor, stop_all, stop_on_signal

WAIT_FOR_LEFTOVERS_SECONDS = 5
ROMMI = sys.executable, "-P", "-m", "rommi.cli"

logger = structlog.get_logger()


def run_server(
    host: str, port: int, data: Path, *, salvage: bool, on_ready: Callable[[str], None]
) -> None:
    settings, folder = read_settings(), DataFolder(data)
    configure_logs(settings.log_level, "serve")
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        wait_seconds = WAIT_FOR_LEFTOVERS_SECONDS if folder.was_abandoned else 0
        listener = stack.enter_context(listen(host, port, wait_seconds))
        supervisor = stack.enter_context(closing(Supervisor(settings.frozen_seconds)))
        redis_url, monitor = settings.redis_url, None
        if redis_url is None:
            monitor = RedisMonitor(folder, salvage=salvage)
            monitor.start_under(supervisor)
            redis_url = monitor.redis.url
        env = os.environ | {"ROMMI_REDIS_URL": redis_url}
        if archive := archive_of(settings, folder):
            env["ROMMI_ARCHIVE_URL"] = archive.url
        outside = None if monitor else OutsideRedis(redis_url, folder)
        with closing(connect(redis_url)) as store:
            if outside:
                outside.check(store, salvage=salvage)
            check_archive(store, archive)
            key = settings.signing_key or _folders_key(folder, store)
            if settings.queue_url or settings.redis_url:
                connect_queues(settings.queue_url or redis_url)  # Fail here, not in each part.
            if not (monitor and monitor.redis.is_read_only):
                warn_of_risks(settings, store)
                if store.data_version.needs_rebuild():
                    stack.callback(stop_all, [_start_rebuild(env)])
        stop = stop_on_signal()
        if outside:
            threading.Thread(target=outside.follow, args=[stop], daemon=True).start()
        _start_parts(supervisor, settings, folder, env, key, listener.fileno())
        _supervise(supervisor, monitor, url_of(listener), stop, on_ready)
        listener.close()  # Or new clients would wait in its backlog while the API drains.


def _folders_key(folder: DataFolder, store: Store) -> SigningKey:
    was_missing, key = not folder.key_file.exists(), folder.signing_key()
    if was_missing and store.public_keys.all():
        logger.warning(
            "signing_key_replaced",
            detail=f"{folder.key_file} was missing, so new records are signed with a new key, "
            f"{key.key_id}. Old ones still verify. To undo this, put the file back and restart.",
        )
    return key


def _start_rebuild(env: dict[str, str]) -> subprocess.Popen[bytes]:
    """It runs beside the server. If it is cut short, the next start runs it again."""
    logger.info("rebuild_started", detail="Earlier games are being listed and rated again.")
    return subprocess.Popen([*ROMMI, "rebuild"], env=env, stdout=subprocess.DEVNULL)


def _start_parts(
    supervisor: Supervisor,
    settings: Settings,
    folder: DataFolder,
    env: dict[str, str],
    key: SigningKey,
    listener: int,
) -> None:
    # With this, a restarted worker makes no new key if the file has gone meanwhile.
    workers_env = env | {"ROMMI_SIGNING_KEY": key.to_text()}
    api = http_server.command(listener, settings, folder.path / "metrics")
    supervisor.add_part("api", api, env, listener)
    for _ in range(settings.workers):
        supervisor.add_part("worker", [*ROMMI, "worker", "--no-dispatcher"], workers_env)
    supervisor.add_part("dispatcher", [*ROMMI, "dispatcher"], env)


def _supervise(
    supervisor: Supervisor,
    monitor: RedisMonitor | None,
    url: str,
    stop: threading.Event,
    on_ready: Callable[[str], None],
) -> None:
    probe, announced = Probe(url), False
    while not stop.wait(0.05):
        supervisor.keep_running()
        if monitor:
            monitor.check()
        is_read_only = monitor and monitor.redis.is_read_only
        if not announced and probe.answers("/healthz" if is_read_only else "/readyz"):
            announced = True
            on_ready(url)
