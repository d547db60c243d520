"""From settings to a store and queues that answer, or to one line that says why not."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

import structlog
from click import ClickException
from redis.exceptions import RedisError

from rommi.domain.store import Store, StoreUnavailable

from .data_folder import DataFolder, FolderInUse
from .logs import configure_logs
from .private_redis import PrivateRedis
from .settings import Settings, read_settings
from .supervisor import follow_supervisor, stop_all

if TYPE_CHECKING:
    from rq import Queue


def start_part(process: str) -> tuple[Settings, Store]:
    """What `rommi api`, `rommi worker` and `rommi dispatcher` all begin with."""
    settings = read_settings()
    configure_logs(settings.log_level, process)
    follow_supervisor()
    if settings.redis_url is None:
        raise ClickException(
            "Set ROMMI_REDIS_URL to the Redis that all parts share, or use `rommi serve`."
        )
    store = connect(settings.redis_url)
    for risk in store.server.risks():
        structlog.get_logger().warning("redis_is_unsafe", detail=risk)
    return settings, store


def connect(url: str) -> Store:
    try:
        return Store(url)
    except (StoreUnavailable, ValueError, TypeError) as error:
        raise _unreachable(url, error) from None


def connect_queues(url: str) -> "dict[str, Queue]":
    from rommi.workers.queues import open_queues

    try:
        queues = open_queues(url)
        client = next(iter(queues.values())).connection
        clustered = client.info("cluster").get("cluster_enabled")
    except (RedisError, ValueError, TypeError) as error:
        raise _unreachable(url, error) from None
    if clustered:
        raise ClickException(
            "RQ does not run on Redis Cluster. Set ROMMI_QUEUE_URL to a plain Redis."
        )
    return queues


@contextmanager
def operators_store(settings: Settings, folder: DataFolder) -> Iterator[Store]:
    """The outside Redis, or the folder's own, which is started for the while if none runs."""
    with ExitStack() as stack:
        url = settings.redis_url or _private_url(stack, folder)
        try:
            yield stack.enter_context(closing(connect(url)))
        except StoreUnavailable as error:
            raise _unreachable(url, error) from None


def _private_url(stack: ExitStack, folder: DataFolder) -> str:
    redis = PrivateRedis(folder)
    try:
        stack.enter_context(folder.locked())
    except FolderInUse:
        return redis.url
    process = redis.start()
    stack.callback(stop_all, [process])
    redis.wait_until_loaded(process)
    return redis.url


def _unreachable(url: str, error: Exception) -> ClickException:
    without_secrets = re.sub(r"//.*@", "//", url).partition("?")[0]
    return ClickException(f"Cannot reach Redis at {without_secrets}: {error}")
