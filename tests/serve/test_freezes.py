"""A part that freezes is logged and restarted. One that is only slow, or suspended, is not."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from rommi.domain.store import Store
from rommi.server.data.redis_binary import redis_binary
from rommi.server.processes import watchdog
from rommi.server.processes.watchdog import Watchdog
from tests.server import Server, eventually

FROZEN_SECONDS = 3
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells what is busy.")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("freezes"), FROZEN_SECONDS=FROZEN_SECONDS)
    try:
        yield running.start()
    finally:
        running.kill()


@pytest.fixture
def spinning():
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as process:
        yield process
        process.kill()


def frozen(server):
    return {line["child_pid"]: line["child"] for line in server.logged("child_frozen")}


def arbiter_and_child(server):
    processes = map(psutil.Process, server.children("http_server"))
    return [each.pid for each in sorted(processes, key=lambda it: it.ppid() != server.popen.pid)]


def assert_restarted(server, names):
    north, before = server.player(), frozen(server)
    path = north.create(rules={"deals": 1, "max_turns": 20})

    for pid in names:
        os.kill(pid, signal.SIGSTOP)

    eventually(lambda: not any(map(psutil.pid_exists, names)))
    assert frozen(server) == before | names
    eventually(server.is_ready)
    assert north.play_out(path)["status"] == "finished"


def test_a_suspended_server_has_no_frozen_part(server):
    before = server.children("")

    server.signal_all(signal.SIGSTOP)
    time.sleep(FROZEN_SECONDS + 1)
    os.kill(server.popen.pid, signal.SIGCONT)  # The supervisor may well wake first.
    os.kill(arbiter_and_child(server)[0], signal.SIGCONT)
    time.sleep(0.1)
    server.signal_all(signal.SIGCONT)

    eventually(server.is_ready)
    assert server.children("") == before
    assert frozen(server) == {}


def test_frozen_parts_are_restarted(server):
    words = {"redis": "redis-server", "worker": "cli worker", "dispatcher": "cli dispatcher"}
    names = {server.children(word)[0]: name for name, word in words.items()}

    assert_restarted(server, names | {arbiter_and_child(server)[1]: "api"})


def test_a_frozen_arbiter_is_restarted(server):
    assert_restarted(server, {arbiter_and_child(server)[0]: "api"})


@on_linux
def test_a_silent_process_that_is_runnable_is_busy_until_it_has_computed_for_long(
    spinning, monkeypatch
):
    watching = Watchdog("worker", spinning.pid, frozen_seconds=0.01)
    for _ in range(10):
        time.sleep(0.02)
        assert not watching.is_frozen(showed_life=False)

    monkeypatch.setattr(watchdog, "MAX_SILENT_CPU_SECONDS", 0.3)

    eventually(lambda: watching.is_frozen(showed_life=False))


def test_a_redis_that_loads_for_long_is_not_frozen(tmp_path, monkeypatch, start_server):
    binary = redis_binary()
    (wrapper := tmp_path / "redis-server").write_text(f'#!/bin/sh\nexec {binary} "$@"\n')
    wrapper.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    server = start_server(FROZEN_SECONDS=FROZEN_SECONDS)
    with closing(Store(server.redis_url)) as store:
        store.connection.call_all([("SET", "filler", number) for number in range(20_000)])
    # From now on Redis sleeps for 0.2 ms after each command that it loads.
    wrapper.write_text(f'#!/bin/sh\nexec {binary} "$@" --key-load-delay 200\n')

    os.kill(*server.children("redis-server"), signal.SIGKILL)

    eventually(lambda: server.logged("child_restarted"))
    eventually(server.is_ready)
    assert frozen(server) == {}
