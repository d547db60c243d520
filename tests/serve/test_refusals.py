"""A server that cannot start says why in one line, before it starts any part."""

import os
import socket

import pytest

from rommi.server.data.data_folder import DataFolder
from tests.deployment import RedisServer
from tests.server import rommi


@pytest.fixture
def refusal(tmp_path):
    def serve(*options, **settings):
        return one_line(rommi("serve", "--data", tmp_path, *options, **{"PORT": 0, **settings}))

    return serve


def one_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def fake_redis(folder, then):
    binary = folder / "redis-server"
    binary.write_text(f"#!/bin/sh\n{then}\n")
    binary.chmod(0o700)


def test_a_port_in_use(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} on 127.0.0.1 is already in use" in refusal("--port", port)


def test_a_locked_data_folder(refusal, tmp_path):
    with DataFolder(tmp_path).locked():
        assert f"{tmp_path} is locked by another Rommi (process {os.getpid()})" in refusal()


def test_an_unreachable_redis(refusal):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        line = refusal(REDIS_URL=f"redis://me:hunter2@{address}?password=hunter2@hunter2")

    assert f"Cannot reach Redis at redis://{address}: " in line
    assert "hunter2" not in line


def test_a_wrong_password(tmp_path):
    with RedisServer(tmp_path, requirepass="right") as redis:
        line = one_line(rommi("dispatcher", REDIS_URL=redis.url.replace("//", "//:hunter2@")))

    assert "password" in line
    assert "hunter2" not in line


def test_a_bad_setting(refusal):
    assert "ROMMI_PORT: 'eighty' is not a port number" in refusal(PORT="eighty")


def test_no_redis_that_is_new_enough(refusal, tmp_path, monkeypatch):
    fake_redis(tmp_path, "echo Redis server v=6.2.14")
    for name in ("PATH", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))

    assert "No redis-server or valkey-server 7.0 or later is on PATH. Install" in refusal()


def test_a_redis_that_does_not_start(refusal, tmp_path, monkeypatch):
    fake_redis(tmp_path, "echo v=7.0.0; echo Bad file format; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path))

    assert f"Redis did not start: Bad file format (see {tmp_path}/redis.log)" in refusal()
