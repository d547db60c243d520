"""A real PostgreSQL on loopback."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tests.server import eventually, free_port

# A process that is killed loses nothing that it has written, so the tests need no fsync.
CONFIG = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "dynamic_shared_memory_type": "mmap",
    "fsync": "off",
}


def program(name):
    """Debian keeps the server's programs off PATH."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, "PostgreSQL is not installed. Run .ci/install-test-tools."
    return found


class Postgres:
    """It refuses to run as root, so root runs it as `nobody`, in a folder that they can reach."""

    def __init__(self):
        self.port, self.popen = free_port(), None
        self.url = f"postgresql://rommi@127.0.0.1:{self.port}/postgres"
        self._numbers = count(1)

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="rommi-postgres-", dir="/tmp"))
        self._options = {"cwd": self._folder, "stdin": subprocess.DEVNULL}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["--username=rommi", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8"]
        subprocess.check_output([program("initdb"), *options, "data"], **self._options)
        return self.start()

    def __exit__(self, *_):
        self._signal_all(signal.SIGCONT)
        self.popen.send_signal(signal.SIGQUIT)  # Unlike a kill, this frees its shared memory.
        self.popen.wait()
        shutil.rmtree(self._folder)

    def start(self):
        config = [f"--{name}={value}" for name, value in (CONFIG | {"port": self.port}).items()]
        with (self._folder / "log").open("ab") as log:
            command = [program("postgres"), "-D", "data", *config]
            self.popen = subprocess.Popen(command, stdout=log, stderr=log, **self._options)
        eventually(self.is_up)
        return self

    def is_up(self):
        assert self.popen.poll() is None, (self._folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return self.query("SELECT 1")
        return False

    def query(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options=""):
        """Its URL."""
        self.query(f"CREATE DATABASE {(name := f'archive{next(self._numbers)}')} {options}")
        return self.url.removesuffix("postgres") + name

    @contextmanager
    def paused(self):
        self._signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    @contextmanager
    def killed(self):
        self._signal_all(signal.SIGSTOP)  # So that none is forked meanwhile.
        processes = self._signal_all(signal.SIGKILL)
        self.popen.wait()
        eventually(lambda: not any(map(_is_alive, processes)))
        try:
            yield
        finally:
            self.start()

    def _signal_all(self, signum):
        """Each of its processes has a process group of its own."""
        main = psutil.Process(self.popen.pid)
        for process in (processes := [main, *main.children()]):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signum)
        return processes


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
