"""Prometheus metrics. The processes of one `rommi api` share them through files."""

import os
from collections.abc import Iterator
from functools import cache

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    generate_latest,
    multiprocess,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreFull, StoreUnavailable

_OWN = CollectorRegistry()

REQUESTS = Counter(
    "rommi_requests", "HTTP requests answered.", ["method", "route", "status"], registry=_OWN
)
MOVE_SECONDS = Histogram(
    "rommi_move_seconds",
    "Time from the arrival of a move request to its reply.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
    registry=_OWN,
)
CONFLICTS = Counter(
    "rommi_conflicts", "Appends that lost a race, and were decided again.", registry=_OWN
)
OPEN_STREAMS = Gauge(
    "rommi_open_streams",
    "Event streams and long polls.",
    multiprocess_mode="livesum",
    registry=_OWN,
)


@cache
def requests(method: str, route: str, status: int) -> Counter:
    return REQUESTS.labels(method, route, status)


class StoreCollector(Collector):
    """Figures about the whole deployment: every API process reports the same."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        backlog, pending, failure, moment = None, 0, None, now()
        try:
            backlog, pending = self._store.due.backlog(moment), self._store.archiving.pending()
            self._store.heartbeats.check_writable()
        except StoreUnavailable as error:
            failure = error
        yield GaugeMetricFamily("rommi_store_up", "1 if Redis takes writes.", failure is None)
        if backlog is not None:
            yield GaugeMetricFamily(
                "rommi_store_full",
                "1 if Redis is at its maxmemory.",
                isinstance(failure, StoreFull),
            )
            yield GaugeMetricFamily(
                "rommi_oldest_due_game_seconds",
                "How long the longest waiting game has needed a worker.",
                (moment - (backlog.oldest_due_at or moment)) / 1000,
            )
            yield GaugeMetricFamily(
                "rommi_failing_games", "Games whose last job failed.", backlog.failing_games
            )
            yield GaugeMetricFamily(
                "rommi_unarchived_games", "Finished games that are still in Redis.", pending
            )


def exposition(store: Store) -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_OWN)
    registry.register(StoreCollector(store))
    return generate_latest(registry)
