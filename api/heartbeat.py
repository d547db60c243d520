"""Tells the workers that this process is answering. Turn clocks count only while it does."""

import secrets
from contextlib import suppress

import gevent
import structlog

from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.availability import BEAT_SECONDS
from rommi.domain.store.outside_variants import OutsideVariants

logger = structlog.get_logger()


def beat_for_ever(store: Store) -> None:
    """Run this in a greenlet: it then falls silent whenever requests could not be served."""
    process = secrets.token_hex(6)
    outside_variants = OutsideVariants(store.connection)
    while True:
        try:
            with suppress(StoreUnavailable):
                store.availability.beat(process)
                outside_variants.take_stock(now())
        except Exception as error:
            logger.error("heartbeat_failed", exc_info=error)
        gevent.sleep(BEAT_SECONDS)
