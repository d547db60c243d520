"""What goes wrong. Whatever is killed is started again, as a service manager would.

A part that finds no Redis when it starts exits, so faults of Redis wait for all parts to be up.
"""

import signal
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import psycopg

from rommi.domain.store.connection import TIMEOUT_SECONDS
from rommi.domain.store.due import LEASE_MS
from rommi.workers.queues import SOCKET_TIMEOUT_SECONDS
from tests.server import eventually

CUTS_PER_FAULT = 20


def kill_an_api(target, chance):
    _kill(chance.choice(target.apis), chance)


def kill_a_worker(target, chance):
    _kill(chance.choice(target.workers), chance)


def kill_the_dispatcher(target, chance):
    _kill(chance.choice(target.dispatchers), chance)


def kill_redis(target, chance):
    target.wait_until_ready()
    with target.store.master.killed(), target.outage():
        time.sleep(chance.uniform(0, 1.5))


def kill_the_queue(target, chance):
    target.wait_until_ready()
    _kill(target.queue, chance)


def empty_the_queue(target, chance):
    """Repeatedly, since a job seldom waits for long."""
    for _ in range(25):
        target.queue.call("FLUSHALL")
        time.sleep(0.01)


def freeze_redis(target, chance):
    """Commands that are sent meanwhile run late, after their senders have given up."""
    target.wait_until_ready()
    with _frozen(target.store.master), target.outage():
        time.sleep(chance.uniform(TIMEOUT_SECONDS, SOCKET_TIMEOUT_SECONDS) + 0.25)


def freeze_all_apis(target, chance):
    """The workers run on, and find clocks that have run out."""
    with _frozen(*target.apis), target.outage():
        time.sleep(chance.uniform(1.2, 2.4))


def freeze_an_api_process(target, chance):
    """It stays frozen until gunicorn's arbiter replaces it."""
    api = chance.choice(target.apis)
    eventually(api.is_up)
    (child,) = psutil.Process(api.popen.pid).children()
    child.suspend()
    eventually(lambda: not child.is_running())


def freeze_a_worker(target, chance):
    """It sleeps through the next faults, and wakes with a job whose lease has run out."""
    worker = chance.choice(target.workers)
    eventually(worker.is_up)
    worker.signal_all(signal.SIGSTOP)
    threading.Timer(LEASE_MS / 1000 + 1, worker.popen.send_signal, [signal.SIGCONT]).start()


def freeze_the_dispatcher(target, chance):
    with _frozen(*target.dispatchers):
        time.sleep(chance.uniform(1.2, 2.4))


def cut_requests(target, chance):
    """In the request, after it, before the reply or in the reply."""
    with target.cutting_connections(chance.random()) as proxies:
        eventually(lambda: sum(each.cuts.total() for each in proxies) >= CUTS_PER_FAULT)


def cut_connections_to_redis(target, chance):
    target.wait_until_ready()
    for _ in range(CUTS_PER_FAULT):
        target.store.master.call("CLIENT", "KILL", "TYPE", chance.choice(["normal", "pubsub"]))
        time.sleep(0.02)


def fail_over(target, chance):
    """A planned failover. For a while the address still leads to the old master."""
    target.wait_until_ready()
    target.store.wait_for_replica()
    eventually(lambda: _is_on_disk(target.store.replica))
    target.store.swap_roles()
    with target.outage():
        time.sleep(chance.uniform(0, 1.5))
    target.store.move_address()


def kill_the_archive(target, chance):
    with target.archive.killed():
        time.sleep(chance.uniform(0, 1.5))


def freeze_the_archive(target, chance):
    with target.archive.paused():
        time.sleep(chance.uniform(0, 1) + TIMEOUT_SECONDS)


def kill_a_worker_in_mid_transfer(target, chance):
    """A lock holds its archiver half way through a transaction. It dies there, or else just after
    the commit, before Redis has heard of that."""
    target.wait_until_ready()
    eventually(lambda: target.archive.query("SELECT to_regclass('seats')")[0][0])
    with psycopg.connect(target.archive.url) as lock:
        lock.execute("LOCK TABLE seats IN SHARE MODE")
        worker, backend = eventually(lambda: _waiting_for_a_lock(target))
        if chance.random() < 0.5:
            worker.kill()
        else:
            with _frozen(target.store.master), target.outage():
                lock.rollback()
                busy = f"SELECT 1 FROM pg_stat_activity WHERE pid = {backend} AND state != 'idle'"
                eventually(lambda: not target.archive.query(busy))
                worker.kill()
    worker.start()


FAULTS = (
    kill_an_api,
    kill_a_worker,
    kill_the_dispatcher,
    kill_redis,
    kill_the_queue,
    empty_the_queue,
    freeze_redis,
    freeze_all_apis,
    freeze_an_api_process,
    freeze_a_worker,
    freeze_the_dispatcher,
    cut_requests,
    cut_connections_to_redis,
    fail_over,
    kill_the_archive,
    freeze_the_archive,
    kill_a_worker_in_mid_transfer,
)


def draw_faults(count, chance):
    """Shuffled rounds of all kinds, so that a short run has each."""
    faults = []
    while len(faults) < count:
        faults += chance.sample(FAULTS, len(FAULTS))
    return faults[:count]


def _kill(process, chance):
    eventually(process.is_up)  # To kill one that is still starting would prove little.
    process.kill()
    time.sleep(chance.uniform(0, 0.3))
    process.start()


@contextmanager
def _frozen(*processes):
    eventually(lambda: all(process.is_up() for process in processes))
    for process in processes:
        process.signal_all(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.signal_all(signal.SIGCONT)


def _waiting_for_a_lock(target):
    """A worker whose archiver is, and the id of the database's process that serves it."""
    query = "SELECT client_port, pid FROM pg_stat_activity WHERE wait_event = 'relation'"
    waiting = dict(target.archive.query(query))
    for worker in target.workers if waiting else ():
        for child in psutil.Process(worker.popen.pid).children():
            with suppress(psutil.NoSuchProcess):
                for port in waiting.keys() & {each.laddr.port for each in child.net_connections()}:
                    return worker, waiting[port]
    return None


def _is_on_disk(replica):
    """After a full sync a replica writes its files anew, and until then a crash would lose data."""
    info = replica.call("INFO")
    is_rewriting = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
    return info["master_link_status"] == "up" and info["aof_enabled"] and not is_rewriting
