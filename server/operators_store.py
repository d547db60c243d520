"""The store for an operator's command, whether or not the server is running."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from rommi.domain.archive import Archive, WrongArchive, pairing
from rommi.domain.store import ArchiveUnavailable, Store, StoreFull, StoreUnavailable
from rommi.domain.user_error import UserError

from .connections import open_store, reach, require_known_version, unreachable
from .data.data_folder import DataFolder, FolderInUse
from .data.private_redis import PrivateRedis
from .processes.supervisor import stop_all
from .settings import Settings
from .startup import archive_of

OVERDRAFT_BYTES = 8 * 2**20  # A full Redis still takes any ban or abort, but no large restore.

Prepare = Callable[[Store, Archive | None], object]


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
            store = stack.enter_context(closing(reach(url, open_store)))
            require_known_version(store)
            store.connection.overdraft = OVERDRAFT_BYTES
            store.log.fills_outbox = True  # The operator's shell may lack the server's settings.
            store.log.archive = archive
            prepare(store, archive)
            yield store
        except (ArchiveUnavailable, WrongArchive) as error:
            raise UserError(str(error)) from None
        except StoreFull as error:
            raise UserError(f"{error} Raise that, and run this again.") from None
        except StoreUnavailable as error:
            raise unreachable(url, error) from None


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
