"""`rommi serve`: everything on one machine."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import click

from ..server import http_server
from ..server.data_folder import DataFolder
from ..server.listener import listen, url_of
from ..server.logs import configure_logs
from ..server.options import data_option, host_option, port_option
from ..server.private_redis import PrivateRedis
from ..server.probe import Probe
from ..server.settings import Settings, read_settings
from ..server.supervisor import PARENT_VARIABLE, Supervisor, spawn, stop_on_signal
from ..server.wiring import connect, connect_queues, warn_of_risks

WAIT_FOR_LEFTOVERS_SECONDS = 5


@click.command()
@host_option
@port_option
@data_option
def serve(host: str, port: int, data: Path) -> None:
    """Run Redis, the API, a worker and the dispatcher."""
    settings, folder = read_settings(), DataFolder(data)
    configure_logs(settings.log_level, "serve")
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        wait_seconds = WAIT_FOR_LEFTOVERS_SECONDS if folder.was_abandoned else 0
        listener = stack.enter_context(listen(host, port, wait_seconds))
        supervisor = stack.enter_context(closing(Supervisor()))
        redis_url = settings.redis_url or _start_redis(supervisor, folder)
        _prepare(settings, folder, redis_url)
        stop = stop_on_signal()
        _start_parts(supervisor, settings, folder, redis_url, listener.fileno())
        _supervise(supervisor, url_of(listener), stop)
        listener.close()  # Or new clients would wait in its backlog while the API drains.


def _start_redis(supervisor: Supervisor, folder: DataFolder) -> str:
    redis = PrivateRedis(folder)
    redis.wait_until_loaded(supervisor.add("redis", redis.start))
    return redis.url


def _prepare(settings: Settings, folder: DataFolder, redis_url: str) -> None:
    """Report here, once, any problem that would stop the children from starting."""
    if settings.signing_key is None:
        folder.signing_key()
    with closing(connect(redis_url)) as store:
        if settings.queue_url or store.connection.is_cluster:
            connect_queues(settings.queue_url or redis_url)
        warn_of_risks(settings, store)


def _start_parts(
    supervisor: Supervisor, settings: Settings, folder: DataFolder, redis_url: str, listener: int
) -> None:
    env = os.environ | {"ROMMI_REDIS_URL": redis_url, PARENT_VARIABLE: str(os.getpid())}

    def add(name: str, command: Sequence[str], *descriptors: int) -> None:
        supervisor.add(name, lambda: spawn(command, env=env, pass_fds=descriptors))

    rommi = [sys.executable, "-P", "-m", "rommi.cli"]
    add("api", http_server.command(listener, settings, folder.path / "metrics"), listener)
    for _ in range(settings.workers):
        add("worker", [*rommi, "worker", "--no-dispatcher", "--data", str(folder.path)])
    add("dispatcher", [*rommi, "dispatcher"])


def _supervise(supervisor: Supervisor, url: str, stop: threading.Event) -> None:
    probe, announced = Probe(url), False
    while not stop.wait(0.05):
        supervisor.restart_exited()
        if not announced and probe.is_ready():
            announced = True
            click.echo(f"Rommi is at {url} (the API: {url}/docs). Ctrl-C stops it.")
