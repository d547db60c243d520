"""Real Rommi processes for tests, on loopback."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from rommi.server.data.data_folder import DataFolder
from rommi.server.data.private_redis import PrivateRedis
from tests.client import Client

ROMMI = [sys.executable, "-P", "-m", "rommi.cli"]
TIMEOUT_SECONDS = 60
METRICS_TOKEN = "for-the-tests-alone"


def eventually(check, seconds=TIMEOUT_SECONDS):
    """Call `check` until it gives something true, and return that."""
    give_up_at = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up_at, f"still false after {seconds} s: {check}"
        time.sleep(0.02)
    return result


def _own_ports():
    """Below the ports that the system gives to outgoing connections, and apart for each worker."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    first, size = 12_000 + 2000 * (worker % 10), 2000
    return islice(cycle(range(first, first + size)), secrets.randbelow(size), None)


_PORTS = _own_ports()


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_PORTS))) as listener:
            return listener.getsockname()[1]


def environment(**settings):
    """This process's environment with no Rommi settings but these: RATE_LIMIT="off" and so on."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ROMMI_")}
    return inherited | {f"ROMMI_{name}": str(value) for name, value in settings.items()}


def rommi(*arguments, stdin=None, **settings):
    """Run a `rommi` command to its end."""
    return subprocess.run(
        [*ROMMI, *map(str, arguments)],
        env=environment(**settings),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


class Process:
    """A command in a process group of its own, with its output in a file."""

    def __init__(self, command, log: Path, **settings):
        self.command, self.log, self.settings = [*map(str, command)], log, settings
        self.popen = None

    def start(self):
        with self.log.open("ab") as output:
            self.popen = subprocess.Popen(
                self.command,
                env=environment(**self.settings),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return self

    def signal_all(self, signum):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, signum)

    def kill(self):
        """SIGKILL to the process and to all that it started."""
        if self.popen:
            self.signal_all(signal.SIGKILL)
            self.popen.wait()
            self.popen = None

    def stop(self):
        """SIGTERM to the process alone. Returns its exit status."""
        self.popen.terminate()
        return self.popen.wait(TIMEOUT_SECONDS)

    def log_lines(self):
        lines = self.log.read_text().splitlines()
        return [json.loads(line) for line in lines if line.startswith("{") and line.endswith("}")]

    def logged(self, event):
        return [line for line in self.log_lines() if line["event"] == event]


class Server(Process):
    """`rommi serve` on a free port. Limits are off unless `RATE_LIMIT="on"`."""

    def __init__(self, folder: Path, **settings):
        self.data, self.port = folder / "data", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*ROMMI, "serve", "--port", self.port, "--data", self.data]
        settings = {"RATE_LIMIT": "off", "METRICS_TOKEN": METRICS_TOKEN, **settings}
        super().__init__(command, folder / "serve.log", **settings)

    def start(self):
        super().start()
        eventually(self.is_ready)
        return self

    def is_ready(self):
        assert self.popen.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.spectator().request("GET", "/readyz").status == 200
        return False

    @property
    def redis_url(self):
        return self.settings.get("REDIS_URL") or PrivateRedis(DataFolder(self.data)).url

    def children(self, word):
        """The ids of this server's processes whose command line has this word."""
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,pgid=,args="], text=True)
        rows = (line.split(None, 2) for line in listing.splitlines())
        return [
            int(pid) for pid, group, args in rows if int(group) == self.popen.pid and word in args
        ]

    def spectator(self):
        return Client(self.url)

    def player(self, name="north"):
        return Client(self.url).sign_up(name)
