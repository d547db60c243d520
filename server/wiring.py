"""Builds the store, the queues and the API's services from the settings, or says why it cannot."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

import structlog
from click import ClickException
from redis import Redis
from redis.exceptions import RedisError

from rommi.domain.archive import Archive, ArchiveLocation, WrongArchive, pairing
from rommi.domain.store import ArchiveUnavailable, Store, StoreUnavailable, permissions
from rommi.domain.store.failover import follow_master
from rommi.domain.store.server import OLDEST_VERSION

from .data.data_folder import DataFolder, FolderInUse
from .data.private_redis import PrivateRedis
from .logs import configure_logs
from .processes.supervisor import follow_supervisor, is_supervised, stop_all
from .settings import Settings, read_settings

if TYPE_CHECKING:
    from rq import Queue

    from rommi.api.services import Services

Opened = TypeVar("Opened")
Prepare = Callable[[Store, Archive | None], object]

RETRY_SECONDS = 0.5
# Longer than the socket timeout, so that redis-py gets to refresh the cluster map.
CLUSTER_DEADLINE_SECONDS = 1.6

logger = structlog.get_logger()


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
    store.log.fills_outbox = bool(settings.api.webhook_hosts)
    if not is_supervised():
        check_archive(store, settings.archive)
        warn_of_risks(settings, store)
        if store.server.needs_rebuild():
            detail = "Run `rommi rebuild` once, to add earlier games to new lists and histories."
            logger.warning("rebuild_needed", detail=detail)
    return settings, store


def api_services(while_waiting: Callable[[], None]) -> "Services":
    """What one API process needs. It waits for Redis, since failing would stop the others too."""
    from rommi.api.services import Services

    from .http.threaded_archive import ThreadedArchive

    settings = read_settings()
    store = _wait_for(str(settings.redis_url), Store, while_waiting)
    store.log.fills_outbox = bool(settings.api.webhook_hosts)
    store.log.archive = ThreadedArchive(settings.archive) if settings.archive else None
    if store.connection.is_cluster:
        store.connection.deadline = _cluster_deadline
    return Services(store, settings.api)


def archive_of(settings: Settings, folder: DataFolder) -> ArchiveLocation | None:
    """The data folder has the archive of its own Redis, and of no other."""
    if settings.archive is None and settings.redis_url is None:
        return ArchiveLocation.of_file(folder.archive_file)
    return settings.archive


def check_archive(store: Store, location: ArchiveLocation | None) -> None:
    """An archive that is only away stops no start, because live play does not need it."""
    archive = Archive(location) if location else None
    try:
        pairing.check(store, archive)
    except WrongArchive as error:
        raise ClickException(str(error)) from None
    except ArchiveUnavailable as error:
        logger.warning("archive_unavailable", reason=str(error))
    finally:
        if archive:
            archive.close()


def warn_of_risks(settings: Settings, store: Store) -> None:
    for name, meant in settings.misspelt.items():
        logger.warning("unknown_setting", detail=f"{name} is no setting. Did you mean {meant}?")
    for risk in store.server.risks():
        logger.warning("redis_is_unsafe", detail=risk)


def connect(url: str) -> Store:
    """A store for a server, which needs every permission."""

    def open_permitted(url: str) -> Store:
        with ExitStack() as on_error:
            store = on_error.enter_context(closing(_open_store(url)))
            _require_permissions(url, store.connection.masters(), permissions.STORE)
            on_error.pop_all()
        return store

    return _reach(url, open_permitted)


def _open_store(url: str) -> Store:
    store = Store(url)
    if version := store.server.outdated_version():
        store.close()
        raise ClickException(
            f"The Redis at {_shown(url)} is version {version}. "
            f"Rommi needs {OLDEST_VERSION}.0 or later."
        )
    return store


def connect_queues(url: str) -> "dict[str, Queue]":
    from rommi.workers.queues import open_queues

    def open_plain(url: str) -> "dict[str, Queue]":
        queues = open_queues(url)
        client = next(iter(queues.values())).connection
        follow_master(client.connection_pool)
        if client.info("cluster").get("cluster_enabled"):
            raise ClickException(
                "RQ does not run on Redis Cluster. Set ROMMI_QUEUE_URL to a plain Redis."
            )
        _require_permissions(url, [client], permissions.QUEUE)
        return queues

    return _reach(url, open_plain)


@contextmanager
def operators_store(
    settings: Settings, folder: DataFolder, prepare: Prepare = pairing.check_if_there
) -> Iterator[Store]:
    """The outside Redis, or the data folder's own, which is started temporarily if need be.

    `prepare` is given the store and its archive first.
    """
    with ExitStack() as stack:
        url = settings.redis_url or _private_url(stack, folder)
        location = archive_of(settings, folder)
        archive = stack.enter_context(closing(Archive(location))) if location else None
        try:
            store = stack.enter_context(closing(_reach(url, _open_store)))
            store.log.fills_outbox = True  # The operator's shell may lack the server's settings.
            store.log.archive = archive
            prepare(store, archive)
            yield store
        except (ArchiveUnavailable, WrongArchive) as error:
            raise ClickException(str(error)) from None
        except StoreUnavailable as error:
            raise _unreachable(url, error) from None


def _require_permissions(url: str, nodes: Sequence[Redis], needs: permissions.Needs) -> None:
    missing = {rule for node in nodes for rule in permissions.missing_permissions(node, needs)}
    if missing:
        raise ClickException(
            f"The user of the Redis at {_shown(url)} lacks permissions. Grant them with: "
            f"ACL SETUSER {urlsplit(url).username or 'default'} {' '.join(sorted(missing))}"
        )


@contextmanager
def _cluster_deadline() -> Iterator[None]:
    """`gevent.Timeout` is a BaseException, so redis-py cannot catch it and retry."""
    import gevent

    try:
        with gevent.Timeout(CLUSTER_DEADLINE_SECONDS):
            yield
    except gevent.Timeout:
        raise TimeoutError("The cluster did not answer in time.") from None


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


def _reach(url: str, open_at: Callable[[str], Opened]) -> Opened:
    """A supervised part retries: `rommi serve` has checked the URL, and Redis may be restarting."""
    if is_supervised():
        return _wait_for(url, open_at)
    try:
        return open_at(url)
    except (StoreUnavailable, RedisError, ValueError, TypeError) as error:
        raise _unreachable(url, error) from None


def _wait_for(
    url: str, open_at: Callable[[str], Opened], while_waiting: Callable[[], None] = lambda: None
) -> Opened:
    while True:
        try:
            return open_at(url)
        except (StoreUnavailable, RedisError) as error:
            logger.warning("store_unavailable", reason=str(error))
            while_waiting()
            time.sleep(RETRY_SECONDS)


def _unreachable(url: str, error: Exception) -> ClickException:
    return ClickException(f"Cannot reach Redis at {_shown(url)}: {error}")


def _shown(url: str) -> str:
    """The URL without its user and query, either of which can hold a password."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
