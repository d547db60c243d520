"""On a full disk the log says so, reads go on, and writes resume when there is room."""

import resource
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from rommi.server.data import disk
from tests.deployment import metrics_of
from tests.server import ROMMI, Process, Server, environment, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs namespaces and prlimit.")


class SmallDisk:
    """A tmpfs in a user namespace, so that it needs no root. `enter` runs a command there."""

    def __init__(self, path, holder):
        self.enter = ["nsenter", "--preserve-credentials", "-U", "-m", "-t", str(holder.pid)]
        self._filler = Path(f"/proc/{holder.pid}/root{path}/filler")

    def fill(self):
        with suppress(OSError), self._filler.open("ab", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass

    def make_room(self):
        self._filler.unlink()

    def run(self, *arguments):
        command = [*self.enter, *ROMMI, *map(str, arguments)]
        return subprocess.run(
            command, env=environment(), capture_output=True, text=True, timeout=120
        )


@pytest.fixture
def small_disk(tmp_path):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("Needs unshare and nsenter.")
    (path := tmp_path / "data").mkdir()
    script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && exec cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "-rm", "sh", "-c", script, path], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system does not let a user mount a tmpfs in a namespace.")
        yield SmallDisk(path, holder)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()


def sign_up_until_refused(server):
    """Those who were acknowledged."""
    players, client = [], server.spectator()
    while (reply := client.request("POST", "/v1/players", {"name": "south"})).status == 201:
        players.append(reply.json["id"])
    assert reply.code == "store_unavailable"
    return players


def assert_only_reads_work(server, client, path):
    eventually(lambda: client.request("GET", path).status == 200)
    assert sign_up_until_refused(server) == []
    assert metrics_of(client)["rommi_store_up"] == 0


def test_a_disk_that_fills_and_is_cleared(small_disk, server, tmp_path):
    server.command[:0] = small_disk.enter
    north = server.start().player()
    path = north.create(rules={"deals": 1, "max_turns": 20})

    small_disk.fill()
    players = sign_up_until_refused(server)

    eventually(lambda: server.logged("disk_full"))
    assert_only_reads_work(server, north, path)
    assert server.stop() == 0
    small_disk.fill()  # The stop has removed the metrics.
    saved = small_disk.run("backup", tmp_path / "saved.zip", "--data", server.data)
    assert f"Saved 1 game and {len(players) + 1} player" in saved.stdout
    assert "is full" in saved.stderr

    Process.start(server)
    eventually(lambda: server.log.read_text().count("Rommi is at") == 2)
    assert_only_reads_work(server, north, path)

    small_disk.make_room()

    eventually(server.is_ready)
    assert north.play_out(path)["status"] == "finished"
    assert [len(server.logged(event)) for event in ("disk_full", "disk_has_room")] == [2, 1]
    assert len(server.logged("child_restarted")) <= 1  # Redis exits if it notices first.
    assert [line for line in server.log_lines() if line["level"] == "error"] == []


def test_a_first_start_on_a_full_disk_says_so(small_disk, tmp_path):
    small_disk.fill()

    done = small_disk.run("serve", "--port", 0, "--data", tmp_path / "data")

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].endswith(": the disk is full.")


def test_a_limit_on_the_size_of_files_counts_as_a_full_disk(server):
    north = server.start().player()
    path = north.create()
    (redis,), unlimited = server.children("redis-server"), resource.RLIM_INFINITY
    (incr,) = server.data.glob("redis/*/*.incr.aof")
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (2**19, unlimited))
    resource.prlimit(redis, resource.RLIMIT_FSIZE, (incr.stat().st_size + 2000, unlimited))

    players = sign_up_until_refused(server)

    eventually(lambda: server.logged("disk_full"))
    assert_only_reads_work(server, north, path)
    assert [server.spectator().get(f"/v1/players/{each}")["id"] for each in players] == players
    assert len(server.logged("child_restarted")) == 1


def test_a_log_that_cannot_be_written_stops_no_process():
    program = (
        "import structlog; from rommi.server.logs import configure_logs; "
        "configure_logs('info', 'test'); structlog.get_logger().error('anything')"
    )
    with Path("/dev/full").open("wb") as full:
        assert subprocess.run([sys.executable, "-P", "-c", program], stderr=full).returncode == 0


def test_files_are_compacted_only_if_a_second_copy_fits(tmp_path):
    free = shutil.disk_usage(tmp_path).free

    assert disk.state_of(tmp_path, [2 * free, 0], disk.MIN_BYTES) == disk.LOW
    assert disk.state_of(tmp_path, [1000, 0], disk.MIN_BYTES) == disk.ROOMY
