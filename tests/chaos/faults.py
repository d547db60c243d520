"""What goes wrong. Whatever is killed is started again, as a service manager would.

A part that finds no Redis when it starts exits, so faults of Redis wait for all parts to be up.
"""

import time

from rommi.domain.store.connection import TIMEOUT_SECONDS
from rommi.workers.queues import SOCKET_TIMEOUT_SECONDS
from tests.server import eventually


def kill_an_api(deployment, chance):
    _kill(chance.choice(deployment.apis), chance)


def kill_a_worker(deployment, chance):
    _kill(chance.choice(deployment.workers), chance)


def kill_the_dispatcher(deployment, chance):
    _kill(chance.choice(deployment.dispatchers), chance)


def kill_redis(deployment, chance):
    deployment.wait_until_ready()
    _kill(deployment.store, chance)


def kill_the_queue(deployment, chance):
    deployment.wait_until_ready()
    _kill(deployment.queue, chance)


def pause_redis(deployment, chance):
    """What was sent to it meanwhile is carried out late, after its sender has given up."""
    deployment.wait_until_ready()
    with deployment.store.paused():
        time.sleep(chance.uniform(TIMEOUT_SECONDS, SOCKET_TIMEOUT_SECONDS) + 0.25)


def empty_the_queue(deployment, chance):
    """Again and again for a moment, since a job seldom waits for long."""
    for _ in range(25):
        deployment.queue.call("FLUSHALL")
        time.sleep(0.01)


FAULTS = (
    kill_an_api,
    kill_a_worker,
    kill_the_dispatcher,
    kill_redis,
    kill_the_queue,
    pause_redis,
    empty_the_queue,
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
