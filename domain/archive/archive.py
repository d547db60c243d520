"""An archive that is opened at its first use."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ..game import Game
from .location import ArchiveLocation

if TYPE_CHECKING:
    from .database import Database

Result = TypeVar("Result")


class Archive:
    """What the store needs of an archived game. All else is in `database`."""

    def __init__(self, location: ArchiveLocation) -> None:
        self.location = location

    @cached_property
    def database(self) -> "Database":
        from .database import Database

        return Database(self.location)

    def blocks(self, game_id: str, numbers: Sequence[int]) -> dict[int, bytes]:
        return self._read(lambda database: database.blocks(game_id, numbers))

    def snapshot_before(self, game_id: str, seq: int) -> bytes | None:
        return self._read(lambda database: database.snapshot_before(game_id, seq))

    def review(self, game_id: str) -> bytes | None:
        return self._read(lambda database: database.review(game_id))

    def set_snapshots(self, game_id: str, states: Sequence[Game]) -> None:
        self.database.set_snapshots(game_id, states)

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    def _read(self, query: "Callable[[Database], Result]") -> Result:
        return query(self.database)
