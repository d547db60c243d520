"""The parts of a deployment as separate processes on loopback: Redis, APIs, workers."""

import select
import signal
import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from rommi.domain.audit import SigningKey
from rommi.server.data.redis_binary import redis_binary
from tests.client import Client
from tests.server import METRICS_TOKEN, ROMMI, Process, eventually, free_port

SLOTS = 16384


class RedisServer(Process):
    """Safe for games, unless `config` says otherwise: `appendonly="no"`, `maxmemory_policy=...`."""

    def __init__(self, folder: Path, **config):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        safe = {"appendonly": "yes", "appendfsync": "always", "save": ""}
        config = {"bind": "127.0.0.1", "port": self.port, "dir": folder, **safe, **config}
        options = [
            word for name in config for word in (f"--{name.replace('_', '-')}", config[name])
        ]
        super().__init__([redis_binary(), *options], folder / "redis.log")
        self._password = config.get("requirepass")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        super().start()
        eventually(self.is_up)
        return self

    def is_up(self):
        assert self.popen.poll() is None, self.log.read_text()
        with suppress(RedisError):
            return self.call("PING")
        return False

    def call(self, *command):
        options = {"password": self._password, "protocol": 2, "retry": Retry(NoBackoff(), 0)}
        with Redis("127.0.0.1", self.port, **options) as client:
            return client.execute_command(*command)

    @contextmanager
    def paused(self):
        self.signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_all(signal.SIGCONT)

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    def full(self):
        return self._switched_on("maxmemory")

    def short_of_replicas(self):
        return self._switched_on("min-replicas-to-write")

    @contextmanager
    def read_only(self):
        """A replica of a master that is not there."""
        with socket.socket() as absent_master:
            absent_master.bind(("127.0.0.1", 0))
            self.call("REPLICAOF", *absent_master.getsockname())
            try:
                yield
            finally:
                self.call("REPLICAOF", "NO", "ONE")

    @contextmanager
    def _switched_on(self, setting):
        self.call("CONFIG SET", setting, 1)
        try:
            yield
        finally:
            self.call("CONFIG SET", setting, 0)


class Forwarder(ThreadingTCPServer):
    """A TCP load balancer. New connections go to `target_port`; open ones stay where they are."""

    daemon_threads, block_on_close, request_queue_size = True, False, 128

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.target_port = self.server_address[1], target_port
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        target = ("127.0.0.1", self.server.target_port)
        with suppress(OSError), socket.create_connection(target) as upstream:
            other_end = {self.request: upstream, upstream: self.request}
            for end in other_end:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(other_end, [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)


class ReplicatedRedis:
    """A master and a replica behind one address, as a hosted Redis has them."""

    def __init__(self, folder: Path, **config):
        self.master, self.replica = (
            RedisServer(folder / name, repl_diskless_sync_delay=0, **config) for name in "ab"
        )
        self.forwarder = Forwarder(self.master.port)
        self.url = f"redis://127.0.0.1:{self.forwarder.port}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.master.start()
        self.replica.start().call("REPLICAOF", "127.0.0.1", self.master.port)
        self.wait_for_replica()
        return self

    def wait_for_replica(self):
        eventually(lambda: self.master.call("INFO").get("slave0", {}).get("state") == "online")

    def swap_roles(self):
        """A planned failover, which loses no write. The address still leads to the old master."""
        self.wait_for_replica()
        self.master.call("FAILOVER")
        self.master, self.replica = self.replica, self.master
        eventually(lambda: self.master.call("INFO")["role"] == "master")
        eventually(lambda: self.replica.call("INFO")["master_failover_state"] == "no-failover")

    def move_address(self):
        self.forwarder.target_port = self.master.port

    def fail_over(self):
        self.swap_roles()
        self.move_address()

    def kill(self):
        self.forwarder.close()
        self.master.kill()
        self.replica.kill()


class Node(RedisServer):
    def __init__(self, folder: Path, **config):
        self._bus_port = bus = free_port()
        super().__init__(folder / str(bus), cluster_enabled="yes", cluster_port=bus, **config)

    def meet(self, other):
        self.call("CLUSTER", "MEET", "127.0.0.1", other.port, other._bus_port)

    def knows(self, other):
        return other.id in self.call("CLUSTER", "NODES")

    @property
    def id(self):
        return self.call("CLUSTER", "MYID")


class Cluster:
    """A Redis Cluster of three masters."""

    def __init__(self, folder: Path, **config):
        self._new_node = lambda: Node(folder, repl_diskless_sync_delay=0, **config)
        self.masters, self.replicas = [self._new_node() for _ in range(3)], []
        self.url = self.masters[0].url

    def start(self):
        for number, master in enumerate(self.masters):
            slots = SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1
            master.start().call("CLUSTER", "ADDSLOTSRANGE", *slots)
            master.meet(self.masters[0])
        eventually(self.is_up)
        return self

    def is_up(self):
        return all(b"cluster_state:ok" in each.call("CLUSTER", "INFO") for each in self.masters)

    def add_replica(self, master):
        self.replicas.append(replica := self._new_node())
        replica.start()
        for each in self.masters:
            replica.meet(each)
        eventually(
            lambda: all(each.knows(replica) and replica.knows(each) for each in self.masters)
        )
        replica.call("CLUSTER", "REPLICATE", master.id)
        eventually(lambda: replica.call("INFO").get("master_link_status") == "up")
        return replica

    def kill(self):
        for node in (*self.masters, *self.replicas):
            node.kill()


class Api(Process):
    """`rommi api` on a free port."""

    def __init__(self, log: Path, **settings):
        self.port = port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        # A killed API leaves its metrics files in TMPDIR.
        command = ["env", f"TMPDIR={log.parent}", *ROMMI, "api", "--port", port]
        super().__init__(command, log, **{"METRICS_TOKEN": METRICS_TOKEN, **settings})

    def is_up(self):
        return self.answers("/healthz")

    def answers(self, path):
        assert self.popen.poll() is None, self.log.read_text()
        with suppress(OSError):
            return Client(self.url).request("GET", path).status == 200
        return False


class Part(Process):
    """`rommi worker` or `rommi dispatcher`."""

    def __init__(self, arguments, log: Path, **settings):
        super().__init__([*ROMMI, *arguments], log, **settings)
        self._started = f"{arguments[0]}_started"

    def is_up(self):
        assert self.popen.poll() is None, self.log.read_text()
        said = {(line["event"], line["pid"]) for line in self.log_lines()}
        return (self._started, self.popen.pid) in said


class Deployment:
    """Two APIs, two workers and a dispatcher on one store, with a plain Redis for the queue.

    With `dispatcher=False`, each worker runs its own.
    """

    def __init__(self, folder: Path, store, *, dispatcher=True, **more_settings):
        self.store, self.queue = store, RedisServer(folder / "queue", appendonly="no")
        self.settings = settings = {
            "REDIS_URL": store.url,
            "QUEUE_URL": self.queue.url,
            "SIGNING_KEY": SigningKey.generate().to_text(),
            "RATE_LIMIT": "off",
            **more_settings,
        }
        worker = ["worker", "--no-dispatcher"] if dispatcher else ["worker"]
        self.apis = [Api(folder / f"api-{each}.log", **settings) for each in (1, 2)]
        self.workers = [Part(worker, folder / f"worker-{each}.log", **settings) for each in (1, 2)]
        self.dispatchers = (
            [Part(["dispatcher"], folder / "dispatcher.log", **settings)] if dispatcher else []
        )
        self.parts = [*self.apis, *self.workers, *self.dispatchers]

    def __enter__(self):
        try:
            for each in (self.store, self.queue, *self.parts):
                each.start()
            self.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for each in (*self.parts, self.queue, self.store):
            each.kill()

    def wait_until_ready(self):
        eventually(lambda: all(part.is_up() for part in self.parts))
        eventually(lambda: self.apis[0].answers("/readyz"))

    def log_lines(self):
        return [line for part in self.parts for line in part.log_lines()]


def metrics_of(client):
    """Each sample's value, by its name with its labels as they are printed."""
    reply = client.request("GET", "/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    assert reply.status == 200, reply.raw
    lines = reply.raw.decode().splitlines()
    samples = (line.rpartition(" ") for line in lines if not line.startswith("#"))
    return {name: float(value) for name, _, value in samples}
