"""Connects to the store and the queues, or says why it cannot."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

import structlog
from redis import Redis
from redis.exceptions import RedisError

from rommi.domain.store import Store, StoreUnavailable, permissions
from rommi.domain.store.connection import WriteRefused
from rommi.domain.store.failover import follow_master
from rommi.domain.store.redis_checks import OLDEST_VERSION, outdated_version
from rommi.domain.user_error import UserError

from .processes.supervisor import is_supervised

if TYPE_CHECKING:
    from rq import Queue


Opened = TypeVar("Opened")

RETRY_SECONDS = 0.5

logger = structlog.get_logger()


def connect(url: str) -> Store:
    """A store for a server, which needs every permission."""

    def open_permitted(url: str) -> Store:
        with ExitStack() as on_error:
            store = on_error.enter_context(closing(open_store(url)))
            _require_permissions(url, store.connection.masters(), permissions.STORE)
            require_known_version(store)
            with suppress(WriteRefused):  # A server also starts on a full disk.
                store.data_version.note_in_use()
            on_error.pop_all()
        return store

    return reach(url, open_permitted)


def open_store(url: str) -> Store:
    store = Store(url)
    if version := outdated_version(store.connection):
        store.close()
        raise UserError(
            f"The Redis at {shown(url)} is version {version}. "
            f"Rommi needs {OLDEST_VERSION}.0 or later."
        )
    return store


def require_known_version(store: Store) -> None:
    if store.data_version.is_newer():
        raise UserError(
            "A later version of Rommi has used this data, and this one would misread it. Upgrade, "
            "or restore a backup that this version made into an empty folder or Redis."
        )


def connect_queues(url: str) -> "dict[str, Queue]":
    from rommi.workers.queues import open_queues

    def open_plain(url: str) -> "dict[str, Queue]":
        queues = open_queues(url)
        client = next(iter(queues.values())).connection
        follow_master(client.connection_pool)
        if client.info("cluster").get("cluster_enabled"):
            raise UserError(
                "RQ does not run on Redis Cluster. Set ROMMI_QUEUE_URL to a plain Redis."
            )
        _require_permissions(url, [client], permissions.QUEUE)
        return queues

    return reach(url, open_plain)


def _require_permissions(url: str, nodes: Sequence[Redis], needs: permissions.Needs) -> None:
    missing = {rule for node in nodes for rule in permissions.missing_permissions(node, needs)}
    if missing:
        raise UserError(
            f"The user of the Redis at {shown(url)} lacks permissions. Grant them with: "
            f"ACL SETUSER {urlsplit(url).username or 'default'} {' '.join(sorted(missing))}"
        )


def reach(url: str, open_at: Callable[[str], Opened]) -> Opened:
    """A supervised part retries: `rommi serve` has checked the URL, and Redis may be restarting."""
    if is_supervised():
        return wait_for(url, open_at)
    try:
        return open_at(url)
    except (StoreUnavailable, RedisError, ValueError, TypeError) as error:
        raise unreachable(url, error) from None


def wait_for(
    url: str, open_at: Callable[[str], Opened], while_waiting: Callable[[], None] = lambda: None
) -> Opened:
    while True:
        try:
            return open_at(url)
        except (StoreUnavailable, RedisError) as error:
            logger.warning("store_unavailable", reason=str(error))
            while_waiting()
            time.sleep(RETRY_SECONDS)


def unreachable(url: str, error: Exception) -> UserError:
    return UserError(f"Cannot reach Redis at {shown(url)}: {error}")


def shown(url: str) -> str:
    """The URL without its user and query, either of which can hold a password."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
