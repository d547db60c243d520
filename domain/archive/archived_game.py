"""What the archive keeps of one game."""

from typing import NamedTuple

from ..game import Game


class ArchivedGame(NamedTuple):
    game: Game  # As it ended.
    blocks: list[bytes]  # Its log, as `packing.blocks_of` gives it.
    snapshots: list[Game]  # States from which a replay can start.
    review: bytes | None = None  # With None, one that the archive has stays.
