"""The archive's queries, the same for SQLite and PostgreSQL."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from sqlalchemy import Connection, Select, Table, bindparam, inspect, select

from ..game import Game
from ..store import ArchiveUnavailable, keys
from ..store.archiving import Marker
from ..store.snapshots import FORMAT
from . import schema
from .archived_game import ArchivedGame
from .engines import connected, engine_for, transaction
from .errors import WrongArchive
from .location import ArchiveLocation
from .schema import about, blocks, games, reviews, snapshots

Value = TypeVar("Value")

PAGE = 1000

_BLOCKS = select(blocks.c.number, blocks.c.data).where(
    blocks.c.game == bindparam("game"), blocks.c.number.in_(bindparam("numbers", expanding=True))
)
_SNAPSHOT = (
    select(snapshots.c.data)
    .where(snapshots.c.game == bindparam("game"), snapshots.c.seq < bindparam("seq"))
    .where(snapshots.c.format == FORMAT)
    .order_by(snapshots.c.seq.desc())
    .limit(1)
)


class Database:
    """Each method raises `ArchiveUnavailable` if it fails. A write is on disk when it returns."""

    def __init__(self, location: ArchiveLocation) -> None:
        self._location, self._engine = location, engine_for(location)

    def identity(self) -> str | None:
        """The id that the archive got when it was created. None if it has not been."""
        with self._connected() as connection:
            if not inspect(connection).has_table(about.name):
                return None
            row = connection.execute(select(about)).first()
        if row and row.schema_version > schema.VERSION:
            raise WrongArchive(
                f"The archive at {self._location} has the schema of a later version of Rommi "
                f"({row.schema_version}, not {schema.VERSION}). Upgrade."
            )
        return row.id if row else None

    def create(self) -> str:
        """Returns the new archive's id. It fails if a table's name is taken."""
        if file := self._location.file:
            try:
                file.touch(mode=0o600)
            except OSError as error:
                raise ArchiveUnavailable(f"Cannot create {file}: {error.strerror}.") from error
        identity = keys.new_id()
        with self._writing() as connection:
            schema.metadata.create_all(connection, checkfirst=False)
            connection.execute(about.insert().values(id=identity, schema_version=schema.VERSION))
        return identity

    def migrate(self) -> None:
        """Bring an earlier version's tables up to date. It is safe to repeat."""
        if self._scalar(select(about.c.schema_version)) == 1:
            with self._writing() as connection:
                # This comes first, so that of two processes only one goes on.
                update = about.update().where(about.c.schema_version == 1)
                if connection.execute(update.values(schema_version=schema.VERSION)).rowcount:
                    connection.exec_driver_sql(schema.FROM_VERSION_1)
                    if self._location.file:
                        connection.exec_driver_sql(schema.SQLITE_FROM_VERSION_1)

    def put(self, archived: Sequence[ArchivedGame]) -> None:
        """Store these games in one transaction, in place of any that an earlier attempt left."""
        game_ids, rows = [each.game.id for each in archived], [*map(schema.rows_of, archived)]
        with self._writing() as connection:
            for table in rows[0]:
                _replace(connection, table, game_ids, [row for each in rows for row in each[table]])
            if new := {each.game.id: each.review for each in archived if each.review}:
                reviews_rows = [{"game": game_id, "data": data} for game_id, data in new.items()]
                _replace(connection, reviews, [*new], reviews_rows)

    def set_snapshots(self, game_id: str, states: Sequence[Game]) -> None:
        rows, query = schema.snapshot_rows(states), select(snapshots.c.data)
        with self._connected() as connection:
            stored = set(connection.scalars(query.where(snapshots.c.game == game_id)))
        if stored != {row["data"] for row in rows}:
            with self._writing() as connection:
                _replace(connection, snapshots, [game_id], rows)

    def blocks(self, game_id: str, numbers: Sequence[int]) -> dict[int, bytes]:
        with self._connected() as connection:
            rows = connection.execute(_BLOCKS, {"game": game_id, "numbers": numbers})
            found = {row.number: row.data for row in rows}
        if len(found) < len(numbers):
            self.close()  # The next connection may find a better file in this one's place.
        return found

    def snapshot_before(self, game_id: str, seq: int) -> bytes | None:
        return self._scalar(_SNAPSHOT, game=game_id, seq=seq)

    def review(self, game_id: str) -> bytes | None:
        return self._scalar(select(reviews.c.data).where(reviews.c.game == game_id))

    def lacking(self, game_ids: Sequence[str]) -> set[str]:
        with self._connected() as connection:
            present = connection.scalars(select(games.c.game).where(games.c.game.in_(game_ids)))
            return set(game_ids) - set(present)

    def last_to_end(self) -> str | None:
        return self._scalar(select(games.c.game).order_by(games.c.ended_at.desc()).limit(1))

    def markers(self) -> Iterator[dict[str, Marker]]:
        """Those of all games, a page at a time. No lock is held between two pages."""
        query = select(games.c.game, games.c.events, games.c.end_reason)
        query, last = query.order_by(games.c.game).limit(PAGE), ""
        while True:
            with self._connected() as connection:
                rows = connection.execute(query.where(games.c.game > last)).all()
            if not rows:
                return
            yield {row.game: Marker.of(row.events, row.end_reason) for row in rows}
            last = rows[-1].game

    def close(self) -> None:
        self._engine.dispose()

    def _scalar(self, query: "Select[Value]", **parameters: object) -> Value | None:
        with self._connected() as connection:
            return connection.scalar(query, parameters)

    def _connected(self) -> AbstractContextManager[Connection]:
        return connected(self._engine, self._location)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._connected() as connection, transaction(connection, self._location):
            yield connection


def _replace(
    connection: Connection, table: Table, game_ids: Sequence[str], rows: Sequence[schema.Row]
) -> None:
    connection.execute(table.delete().where(table.c.game.in_(game_ids)))
    if rows:
        connection.execute(table.insert(), rows)
