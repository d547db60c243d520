"""Writing a whole log: packing a finished game, or restoring one from a backup.

A long log is built in a draft key, in small commands, and then takes its place in one step.
"""

import time
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from ..batches import batches
from . import codec, keys, packing
from .codec import Row
from .connection import Argument, Connection, Script
from .due import work_keys
from .log_reader import LogReader

DRAFT_SECONDS = 60 * 60  # The draft of a process that died expires.
BLOCKS_AT_ONCE = 16

_RETIRE = Script("retire", uses=["log", "work"])


class WholeLogs:
    """Each write also takes the game off the due sets. It returns False if the log has changed."""

    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def pack(self, game_id: str, version: int) -> bool:
        """The last write to a finished game. Version 0 stands for a game that is gone."""
        log = LogReader(self._redis)
        if log.needs_packing(game_id):
            return self.write_packed(game_id, log.rows(game_id), replacing=version)
        return self._install(game_id, version, keys.log_draft(game_id))

    def write_packed(self, game_id: str, rows: Iterable[Row], *, replacing: int) -> bool:
        """`replacing` is the length of the stored log, or 0 if there should be none."""
        draft, blocks = keys.log_draft(game_id), packing.blocks_of(rows)
        if len(first := list(islice(blocks, 2))) == 1:
            return self._install(game_id, replacing, draft, block=first[0])
        parts = 0
        for batch in batches(chain(first, blocks), BLOCKS_AT_ONCE):
            self._extend(draft, [("RPUSH", draft, *batch)])
            parts += len(batch)
        return self._install(game_id, replacing, draft, parts=parts)

    def write_stream(self, game_id: str, rows: Iterable[Row]) -> bool:
        """Add the log of an unfinished game."""
        draft, parts = keys.log_draft(game_id), 0
        adds = (
            ("XADD", draft, f"{seq}-0", "e", codec.pack(row), "m", "")
            for seq, row in enumerate(rows, 1)
        )
        for batch in batches(adds, packing.BLOCK):
            self._extend(draft, batch)
            parts += len(batch)
        return self._install(game_id, 0, draft, parts=parts)

    def _extend(self, draft: str, commands: Sequence[Sequence[Argument]]) -> None:
        self._redis.call_all([*commands, ("EXPIRE", draft, DRAFT_SECONDS)])

    def _install(
        self, game_id: str, replacing: int, draft: str, *, block: bytes = b"", parts: int = 0
    ) -> bool:
        transfers = keys.transfers(keys.partition_of(game_id))
        where = [keys.log(game_id), draft, transfers, *work_keys(game_id)]
        packed_at = time.time_ns() // 1_000_000 if replacing else 0  # A restored game may be old.
        return bool(self._redis.run(_RETIRE, where, game_id, replacing, block, parts, packed_at))
