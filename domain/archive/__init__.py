"""Finished games in SQL: SQLite or PostgreSQL.

Importing SQLAlchemy takes a quarter of a second, so `database` is imported at its first use, and
`engines` and `schema` only by it.
"""

from .archive import Archive
from .archived_game import ArchivedGame
from .errors import WrongArchive
from .location import ArchiveLocation

__all__ = ["Archive", "ArchiveLocation", "ArchivedGame", "WrongArchive"]
