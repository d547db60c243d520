"""All that differs between SQLite and PostgreSQL: connecting, durable commits, and errors."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from ..store import ArchiveUnavailable
from .errors import ArchiveUnusable
from .location import ArchiveLocation

# A writer that waits for a lock keeps new readers out, so it has to give up before they do.
READERS_WAIT_SECONDS = 1.25
WRITERS_WAIT_MS = 500
RESERVED_BYTES = 64 * 2**20  # The last of the disk is left to live games.

_POSTGRESQL_DEFAULTS = {
    "application_name": "rommi",
    "client_encoding": "utf8",  # From a database in SQL_ASCII, text would come as bytes.
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "tcp_user_timeout": "10000",
}
# An error in connecting has no code. In another language, these pass for an outage.
_MISTAKEN_URL = re.compile(
    r"does not exist|authentication failed|no password supplied|pg_hba\.conf|permission denied"
    r"|URI query|invalid \w+ (option|value)|bad value|no such (database|user)"
    r"|does not support SSL|certificate verify failed|does not match host name"
)


def engine_for(location: ArchiveLocation) -> Engine:
    """It commits each statement, so that a read is one round trip. See `transaction`."""
    options: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "poolclass": QueuePool}
    if location.file:
        return create_engine("sqlite://", creator=partial(_sqlite, location.file), **options)
    connect = partial(_postgresql, location.url)
    return create_engine("postgresql+psycopg://", creator=connect, pool_pre_ping=True, **options)


@contextmanager
def connected(engine: Engine, location: ArchiveLocation) -> Iterator[Connection]:
    """Raises `ArchiveUnavailable` for every failure. The next use then connects anew."""
    try:
        with engine.connect() as connection:
            yield connection
    except (DBAPIError, OSError) as error:
        engine.dispose()
        cause = getattr(error, "orig", error)  # SQLAlchemy's own text quotes the statement.
        kind = ArchiveUnusable if _is_lasting(cause) else ArchiveUnavailable
        reason = str(cause).strip().partition("\n")[0].rstrip(".")
        raise kind(f"Cannot use the archive at {location}: {reason}.") from error


@contextmanager
def transaction(connection: Connection, location: ArchiveLocation) -> Iterator[None]:
    """When it has ended, its writes are on disk."""
    run = connection.exec_driver_sql
    try:
        if location.file:
            if shutil.disk_usage(location.file.parent).free < RESERVED_BYTES:
                raise OSError("the disk is nearly full")
            run(f"PRAGMA busy_timeout = {WRITERS_WAIT_MS}")
            # Unlike a write-ahead log, this leaves one file to copy, which a full disk can serve.
            # An operator's choice of one stays, because to undo it all readers would have to leave.
            if run("PRAGMA journal_mode").scalar() != "wal":
                run("PRAGMA journal_mode = TRUNCATE")
            run("PRAGMA synchronous = FULL")
            run("BEGIN IMMEDIATE")
        else:
            run("BEGIN")
            run("SET LOCAL idle_in_transaction_session_timeout = '10s'")  # A frozen writer's locks.
            if run("SHOW synchronous_commit").scalar() != "remote_apply":  # Only that is stricter.
                run("SET LOCAL synchronous_commit = on")
        yield
        run("COMMIT")
    except BaseException:
        connection.invalidate()  # Closing it rolls the transaction back.
        raise


def _sqlite(file: Path) -> sqlite3.Connection:
    """With `mode=rw`, a file that has gone is an error and not a new, empty archive."""
    uri = f"{file.as_uri()}?mode=rw"
    return sqlite3.connect(uri, timeout=READERS_WAIT_SECONDS, check_same_thread=False, uri=True)


def _postgresql(url: str) -> Any:
    import psycopg

    # No prepared statements, which a connection pooler may not allow.
    options: dict[str, Any] = _POSTGRESQL_DEFAULTS | psycopg.conninfo.conninfo_to_dict(url)
    return psycopg.connect(**options, prepare_threshold=None)


def _is_lasting(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", "") not in ("SQLITE_BUSY", "SQLITE_FULL")
    return bool(_MISTAKEN_URL.search(str(error)))
