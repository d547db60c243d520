"""The data survives however the server or its parts are stopped."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from rommi.domain.audit import verify
from rommi.server.http.draining import GRACE_SECONDS
from tests.server import Server, eventually

CHILDREN = ("redis-server", "http_server", "rommi.cli worker", "rommi.cli dispatcher")
SHORT = {"deals": 2, "max_turns": 20}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve") / 'Anna\'s "games" 100% ♠?' / ("deep " * 30).strip()
    (folder / "data" / "metrics").mkdir(parents=True)
    (folder / "data" / "metrics" / "mine.db").touch()
    server = Server(folder)
    yield server
    server.kill()


@pytest.fixture
def server(installed):
    if installed.popen is None or installed.popen.poll() is not None:
        installed.start()
    return installed


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def pids(server):
    return {pid for word in CHILDREN for pid in server.children(word)}


def test_each_dead_child_is_restarted(server):
    north = server.player()
    path = north.create(rules=SHORT)
    old = pids(server)

    for word in CHILDREN:
        os.kill(server.children(word)[0], signal.SIGKILL)

    eventually(lambda: not any(map(is_running, old)))
    eventually(server.is_ready)
    assert north.play_out(path)["status"] == "finished"
    restarts = [line["child"] for line in server.log_lines() if line["event"] == "child_restarted"]
    assert sorted(restarts) == ["api", "dispatcher", "redis", "worker"]


@pytest.mark.parametrize("kill", [os.killpg, os.kill], ids=["every process", "the supervisor"])
def test_a_game_goes_on_after_sigkill(server, kill):
    north, once = server.player(), {"Idempotency-Key": "draw"}
    path = north.create(rules=SHORT)
    draw = north.wait_for_turn(path)["legal_moves"][0]
    drawn = north.post(f"{path}/moves", draw, headers=once)
    bots = north.create(["bot:greedy", "bot:random"], rules={"deals": 15, "max_turns": 20})
    old = pids(server)
    os.kill(*server.children("rommi.cli worker"), signal.SIGSTOP)  # So that a job is pending.
    discarded = north.move(path, drawn["game"]["legal_moves"][-1])

    kill(server.popen.pid, signal.SIGKILL)
    server.popen.wait()
    server.start()

    version = discarded["game"]["version"]
    north.wait_for(path, lambda game: game["version"] > version)
    acknowledged = drawn["events"] + discarded["events"]
    assert north.events(path)[acknowledged[0]["seq"] - 1 : version] == acknowledged
    assert north.post(f"{path}/moves", draw, headers=once) == drawn
    north.play_out(path)
    north.wait_for_end(bots)
    for each, deals in ((path, 2), (bots, 15)):
        record = north.get(f"{each}/record")
        scored = [event["deal"] for event in record["events"] if event["type"] == "deal_scored"]
        assert scored == list(range(1, deals + 1))
        assert verify(record, north.get("/v1/keys")).ok
    if sys.platform == "linux":
        assert not any(map(is_running, old))


@pytest.mark.parametrize(
    ("send", "signum"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["TERM", "^C"]
)
def test_a_stop_drains(server, send, signum):
    north, old, logged_before = server.player(), pids(server), len(server.log.read_text())
    path = north.create()
    north.wait_for_turn(path)
    address, body = ("127.0.0.1", server.port), b'{"type": "draw", "source": "stock"}'
    with (
        north.stream(f"{path}/stream") as stream,
        socket.create_connection(address, 60) as silent,
        socket.create_connection(address, 60) as slow,
        slow.makefile("rb") as replies,
    ):
        slow.sendall(
            f"POST {path}/moves HTTP/1.1\r\nHost: rommi\r\nAuthorization: Bearer {north.token}\r\n"
            f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n".encode()
        )
        assert replies.readline() + replies.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"

        send(server.popen.pid, signum)

        assert list(stream)
        time.sleep(2 * GRACE_SECONDS)  # By now only this request keeps the process.
        slow.sendall(body)
        assert replies.read().startswith(b"HTTP/1.1 200 OK")
        assert silent.recv(1) == b""
    assert server.popen.wait(60) == 0
    assert not any(map(is_running, old))
    logged = server.log.read_text()[logged_before:].splitlines()
    assert [
        line for line in logged if '"level":"info"' not in line and server.url not in line
    ] == []
    assert [file.name for file in (server.data / "metrics").iterdir()] == ["mine.db"]
