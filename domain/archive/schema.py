"""The archive's tables. `games` and `seats` are for operators to query; the rest are Rommi's own.

No column has a player's name, which would outlast the deletion of their account.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)
from sqlalchemy.types import TypeEngine

from ..game import Game
from ..game.scoring import is_rated, places
from ..game.times import format_time
from ..store.snapshots import FORMAT, snapshot_of
from .archived_game import ArchivedGame

VERSION = 2
"""A change to the tables takes a new version, and a step that migrates those of the one before."""

Row = dict[str, Any]

FROM_VERSION_1 = "ALTER TABLE seats ADD COLUMN place INTEGER"
# Version 1 wrote a time in SQLite as `2026-01-31 23:59:59.123000`.
SQLITE_FROM_VERSION_1 = """UPDATE games SET
    created_at = replace(substr(created_at, 1, 23), ' ', 'T') || 'Z',
    ended_at = replace(substr(ended_at, 1, 23), ' ', 'T') || 'Z'"""


class Time(TypeDecorator[int]):
    """Given in milliseconds. SQLite compares times as text, so there it has the API's form."""

    impl, cache_ok = Text, True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return Text() if dialect.name == "sqlite" else DateTime(timezone=True)

    def process_bind_param(self, value: int | None, dialect: Dialect) -> str | datetime:
        text = format_time(value or 0)
        return text if dialect.name == "sqlite" else datetime.fromisoformat(text)


metadata = MetaData()

about = Table(
    "rommi_archive",
    metadata,
    Column("id", Text, primary_key=True),
    Column("schema_version", Integer, nullable=False),
)
games = Table(
    "games",
    metadata,
    Column("game", Text, primary_key=True),
    Column("variant", Text, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("created_at", Time, nullable=False),
    Column("ended_at", Time, nullable=False, index=True),
    Column("end_reason", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("events", Integer, nullable=False),
)
seats = Table(
    "seats",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text, index=True),
    Column("bot", Text),
    Column("score", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("resigned", Boolean, nullable=False),
    Column("place", Integer),
)
blocks = Table(
    "blocks",
    metadata,
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
snapshots = Table(
    "snapshots",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
reviews = Table(
    "reviews",
    metadata,
    Column("game", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)


def rows_of(archived: ArchivedGame) -> dict[Table, list[Row]]:
    game = archived.game
    return {
        games: [_game_row(game)],
        seats: [_seat_row(game, number) for number in range(len(game.seats))],
        blocks: [
            {"game": game.id, "number": number, "data": data}
            for number, data in enumerate(archived.blocks)
        ],
        snapshots: snapshot_rows(archived.snapshots),
    }


def snapshot_rows(states: Iterable[Game]) -> list[Row]:
    return [
        {"game": game.id, "seq": game.version, "format": FORMAT, "data": snapshot_of(game)}
        for game in states
    ]


def _game_row(game: Game) -> Row:
    return {
        "game": game.id,
        "variant": game.variant.name,
        "rules": dict(game.variant.rules),
        "created_at": game.created_at,
        "ended_at": game.updated_at,
        "end_reason": game.end_reason,
        "listed": game.created.listed,
        "rated": is_rated(game),
        "deals": game.deal.number if game.deal else 0,
        "events": game.version,
    }


def _seat_row(game: Game, number: int) -> Row:
    seat = game.seats[number]
    return {
        "game": game.id,
        "seat": number,
        "player": seat.player and seat.player.id,
        "bot": seat.bot,
        "score": seat.score,
        "won": number in game.winners,
        "resigned": seat.resigned,
        "place": None if game.was_unplayed else places(game)[number],
    }
