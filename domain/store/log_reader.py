"""Reading a log, live, packed or archived, at a cost in proportion to what is read."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import Any, NamedTuple, Protocol

from ..game import Game
from ..game.events import Entry
from ..pacing import paced
from . import codec, keys, packing, snapshots
from .archiving import Marker
from .codec import Row
from .connection import ArchiveUnavailable, Connection, Script
from .packing import BLOCK

NO_END = 2**40

_READ = Script("read", flags="no-writes", uses=["log", "checkpoints"])


class NotInArchive(ArchiveUnavailable):
    """The archive answers, but lacks a game that has moved there."""


class ArchivedLogs(Protocol):
    def blocks(self, game_id: str, numbers: Sequence[int]) -> dict[int, bytes]:
        """Those of these blocks that it has. The first is number 0."""

    def snapshot_before(self, game_id: str, seq: int) -> bytes | None: ...

    def review(self, game_id: str) -> bytes | None: ...

    def set_snapshots(self, game_id: str, states: Sequence[Game]) -> None: ...


class Page(NamedTuple):
    version: int  # Of the whole log; 0 if there is no such game.
    entries: list[Entry]


class Replay(NamedTuple):
    """What it takes to work out one position."""

    base: Game | None  # From a snapshot. None to start at the first event.
    entries: Iterator[Entry]
    length: int  # How many entries there are; 0 if there is no such game.
    is_one_block: bool  # Then reading costs as much as all the log before the position.


class _Reply(NamedTuple):
    version: int
    kind: bytes  # The key's type, or `marker`.
    after: int  # The seq that the wanted rows follow.
    parts_after: int  # The seq that `parts` follow.
    parts: list[Any]  # Blocks; a marker; or for a stream the number of rows and their bytes.
    snapshot: bytes | None
    start: bytes | None  # With a snapshot: the first row of a stream, or block of a list.

    def rows(self) -> Iterator[Row]:
        """From a packed log, to the end of the last block: that may be more than was asked for."""
        if self.kind == b"stream" and self.parts:
            return iter(codec.split_rows(self.parts[1], self.parts[0]))
        rows = chain.from_iterable(map(packing.rows_in, self.parts))
        for _ in paced(islice(rows, self.after - self.parts_after), first_slice=BLOCK):
            pass
        return rows

    def base(self) -> Game | None:
        if self.snapshot is None:
            return None
        start = self.start or self.parts[0]
        row = codec.unpack(start) if self.kind == b"stream" else next(packing.rows_in(start))
        return snapshots.game_from(self.snapshot, codec.entry_from(1, row))


class LogReader:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection
        self.archive: ArchivedLogs | None = None

    def read(self, game_id: str, after: int = 0, limit: int = BLOCK) -> Page:
        version, entries = self.read_lazily(game_id, after, limit)
        return Page(version, list(entries))

    def read_lazily(self, game_id: str, after: int, limit: int) -> tuple[int, Iterator[Entry]]:
        """Like `read`, but each entry is decoded as it is taken."""
        reply = self._fetch(game_id, after, limit)
        return reply.version, _entries(islice(reply.rows(), limit), after)

    def entries(self, game_id: str, after: int = 0, up_to: int = NO_END) -> Iterator[Entry]:
        """The entries between two `seq`s, read as they are taken."""
        return _entries(self.rows(game_id, after, up_to), after)

    def rows(self, game_id: str, after: int = 0, up_to: int = NO_END) -> Iterator[Row]:
        yield from self._rows_from(self._fetch(game_id, after, BLOCK, up_to), game_id, up_to)

    def replay_to(self, game_id: str, up_to: int = NO_END) -> Replay:
        """The shortest way to the state after an event, or after the last."""
        reply = self._fetch(game_id, 0, BLOCK, up_to, str(snapshots.FORMAT))
        up_to = min(up_to, reply.version)
        entries = _entries(self._rows_from(reply, game_id, up_to), reply.after)
        return Replay(reply.base(), entries, up_to - reply.after, reply.kind == b"string")

    def version(self, game_id: str) -> int:
        return self._head(game_id).version

    def is_packed(self, game_id: str) -> bool:
        """True of an archived log too."""
        return self._head(game_id).kind in (b"string", b"list", b"marker")

    def is_archived(self, game_id: str) -> bool:
        return self._head(game_id).kind == b"marker"

    def head(self, game_id: str) -> tuple[int, Marker | None]:
        """A game's version, and its marker if it is archived."""
        reply = self._head(game_id)
        return reply.version, Marker.parse(reply.parts[0]) if reply.kind == b"marker" else None

    def needs_packing(self, game_id: str) -> bool:
        """Whether a finished game's log is still a stream, or is one oversized block."""
        reply = self._head(game_id)
        return reply.kind == b"stream" or (reply.kind == b"string" and reply.version > BLOCK)

    def game_ids(self) -> Iterator[str]:
        """Every stored game, archived or not, in no order. One may come twice."""
        return (key.rpartition(":")[2] for key in self._redis.scan("rommi:{*}:game:*"))

    def tournament_ids(self) -> list[str]:
        return sorted(
            {key.rpartition(":")[2] for key in self._redis.scan("rommi:{*}:tournament:*")}
        )

    def _rows_from(self, reply: _Reply, game_id: str, up_to: int) -> Iterator[Row]:
        while True:
            seq = reply.after
            for row in islice(reply.rows(), max(up_to - seq, 0)):
                seq += 1
                yield row
            if seq == reply.after or seq >= min(up_to, reply.version):
                return
            reply = self._fetch(game_id, seq, BLOCK, up_to)

    def _head(self, game_id: str) -> _Reply:
        return self._from_redis(game_id, NO_END, 0, NO_END, "")

    def _fetch(
        self, game_id: str, after: int, limit: int, up_to: int = NO_END, snapshot_format: str = ""
    ) -> _Reply:
        """Redis comes first, and a game leaves it last, so a reader never misses one that moves."""
        reply = self._from_redis(game_id, after, limit, up_to, snapshot_format)
        if reply.kind != b"marker":
            return reply
        reply, up_to = reply._replace(parts=[]), min(up_to, reply.version)
        if after >= up_to or not limit:
            return reply
        if self.archive is None:
            raise ArchiveUnavailable("The game is archived, and ROMMI_ARCHIVE_URL is not set.")
        snapshot = self.archive.snapshot_before(game_id, up_to) if snapshot_format else None
        after = snapshots.seq_of(snapshot) if snapshot else after
        wanted = range(after // BLOCK, (min(after + limit, up_to) - 1) // BLOCK + 1)
        numbers = sorted({0, *wanted} if snapshot else wanted)  # A snapshot needs the first event.
        if len(blocks := self.archive.blocks(game_id, numbers)) < len(numbers):
            raise NotInArchive(f"The archive lacks game {game_id}, or a part of it.")
        parts = [blocks[number] for number in wanted]
        return _Reply(*reply[:2], after, wanted[0] * BLOCK, parts, snapshot, blocks.get(0))

    def _from_redis(
        self, game_id: str, after: int, limit: int, up_to: int, snapshot_format: str
    ) -> _Reply:
        where = [keys.log(game_id), keys.snapshot(game_id), keys.checkpoints(game_id)]
        return _Reply(*self._redis.run(_READ, where, after, limit, up_to, BLOCK, snapshot_format))


def _entries(rows: Iterator[Row], after: int) -> Iterator[Entry]:
    return map(codec.entry_from, count(after + 1), rows)
