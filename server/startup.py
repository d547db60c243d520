"""What a process checks, and warns of, before it starts its work."""

import structlog

from rommi.domain.archive import Archive, ArchiveLocation, WrongArchive, pairing
from rommi.domain.store import ArchiveUnavailable, Store
from rommi.domain.store.redis_checks import risks
from rommi.domain.user_error import UserError

from .connections import connect
from .data.data_folder import DataFolder
from .logs import configure_logs
from .processes.supervisor import follow_supervisor, is_supervised
from .settings import Settings, read_settings

logger = structlog.get_logger()


def start_part(process: str) -> tuple[Settings, Store]:
    """What `rommi api`, `rommi worker` and `rommi dispatcher` all begin with."""
    settings = read_settings()
    configure_logs(settings.log_level, process)
    follow_supervisor()
    if settings.redis_url is None:
        raise UserError(
            "Set ROMMI_REDIS_URL to the Redis that all parts share, or use `rommi serve`."
        )
    store = connect(settings.redis_url)
    store.log.fills_outbox = bool(settings.api.webhook_hosts)
    if not is_supervised():
        check_archive(store, settings.archive)
        warn_of_risks(settings, store)
        if store.data_version.needs_rebuild():
            detail = "Run `rommi rebuild` once, to list and rate earlier games again."
            logger.warning("rebuild_needed", detail=detail)
    return settings, store


def archive_of(settings: Settings, folder: DataFolder) -> ArchiveLocation | None:
    """The data folder has the archive of its own Redis, and of no other."""
    if settings.archive is None and settings.redis_url is None:
        return ArchiveLocation.of_file(folder.archive_file)
    return settings.archive


def check_archive(store: Store, location: ArchiveLocation | None) -> None:
    """An archive that is only away stops no start, because live play does not need it."""
    archive = Archive(location) if location else None
    try:
        if pairing.check(store, archive) and archive:
            archive.database.migrate()
    except WrongArchive as error:
        raise UserError(str(error)) from None
    except ArchiveUnavailable as error:
        logger.warning("archive_unavailable", reason=str(error))
    finally:
        if archive:
            archive.close()


def warn_of_risks(settings: Settings, store: Store) -> None:
    for name, meant in settings.misspelt.items():
        logger.warning("unknown_setting", detail=f"{name} is no setting. Did you mean {meant}?")
    for risk in risks(store.connection):
        logger.warning("redis_is_unsafe", detail=risk)
