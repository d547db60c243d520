"""Builds what one API process needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent

from rommi.api.services import Services
from rommi.domain.store import Store

from ..connections import wait_for
from ..settings import read_settings
from .threaded_archive import ThreadedArchive

# Longer than the socket timeout, so that redis-py gets to refresh the cluster map.
CLUSTER_DEADLINE_SECONDS = 1.6


def api_services(while_waiting: Callable[[], None]) -> Services:
    """It waits for Redis, since failing would stop the others too."""
    settings = read_settings()
    store = wait_for(str(settings.redis_url), Store, while_waiting)
    store.log.fills_outbox = bool(settings.api.webhook_hosts)
    store.log.archive = ThreadedArchive(settings.archive) if settings.archive else None
    if store.connection.is_cluster:
        store.connection.deadline = _cluster_deadline
    return Services(store, settings.api)


@contextmanager
def _cluster_deadline() -> Iterator[None]:
    """`gevent.Timeout` is a BaseException, so redis-py cannot catch it and retry."""
    try:
        with gevent.Timeout(CLUSTER_DEADLINE_SECONDS):
            yield
    except gevent.Timeout:
        raise TimeoutError("The cluster did not answer in time.") from None
