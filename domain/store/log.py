"""Each game's log: reading it, the one append, and packing it at the end."""

import os
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from ..game import Game
from ..game.clock import timeout_at
from ..game.events import Entry
from . import codec, keys, packing, snapshots
from .connection import Connection, Script
from .due import LANES, lane_of, next_work_at
from .lists import Listing, listings_of
from .notifications import game_message, work_message

PAGE = 2000
NO_END = 2**53
RECEIPT_SECONDS = 25 * 60 * 60

_READ = Script("read", flags="no-writes", uses=["log"])
_APPEND = Script("append", uses=["log"])
_RETIRE = Script("retire", uses=["log"])


class Page(NamedTuple):
    version: int  # Of the whole log; 0 if there is no such game.
    entries: list[Entry]
    base: Game | None = None  # The state before these entries, if they follow a snapshot.


class Receipt(NamedTuple):
    """What a request with an idempotency key did. Its reply is rebuilt from the log."""

    request: str
    body: str
    first_seq: int
    last_seq: int


class Change(NamedTuple):
    """New entries, possibly none, with the state before and after them."""

    before: Game | None
    entries: Sequence[Entry]
    after: Game
    before_deal: Game | None = None  # The state before the last deal that they start, if any.
    idle_at: int = 0  # If there are no entries: when the writer found nothing to do.


class Log:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def read(self, game_id: str, after: int = 0, limit: int = PAGE) -> Page:
        return self._read(game_id, after, limit)

    def read_from_snapshot(self, game_id: str, up_to: int = NO_END) -> Page:
        """The first page that a replay up to some `seq` needs."""
        return self._read(game_id, 0, PAGE, str(snapshots.FORMAT), up_to)

    def entries(self, game_id: str, after: int = 0) -> Iterator[Entry]:
        """Every entry after a `seq`."""
        while True:
            version, entries, _ = self._read(game_id, after, None)
            yield from entries
            after += len(entries)
            if after >= version or not entries:
                return

    def version(self, game_id: str) -> int:
        return self._read(game_id, NO_END, 1).version

    def game_ids(self) -> Iterator[str]:
        """Every stored game, in no order. One may come twice."""
        return (key.rpartition(":")[2] for key in self._redis.scan("rommi:{*}:game:*"))

    def receipt(self, game_id: str, request: str) -> Receipt | None:
        stored = self._redis.call("GET", keys.receipt(game_id, request))
        if stored is None:
            return None
        body, first, last = stored.decode().split()
        return Receipt(request, body, int(first), int(last))

    def append(self, change: Change, receipt: Receipt | None = None) -> bool:
        """Store a change, unless the log has moved on or the receipt's key is taken."""
        if change.before and change.entries and _within_a_turn(change.before, change.after):
            return self._write(change, frozenset(), frozenset(), receipt, due=False)
        old = listings_of(change.before) if change.before else frozenset()
        new = listings_of(change.after)
        return self._write(change, old - new, new - old, receipt)

    def reindex(self, game: Game, stale: Set[Listing] = frozenset(), *, due: bool = True) -> bool:
        """Put a game in its lists and in the due set, unless its log has moved on."""
        return self._write(Change(game, (), game), stale, listings_of(game), None, due=due)

    def retire(self, game_id: str, entries: Sequence[Entry]) -> None:
        """Pack the whole log of a game that needs no more work, and take it off the due set."""
        packed = packing.packed_log(entries) if entries else b""
        self._redis.run(
            _RETIRE,
            [keys.log(game_id), *_work_keys(game_id, LANES[0])],
            game_id,
            len(entries),
            packed,
        )

    def _read(
        self, game_id: str, after: int, limit: int | None, snapshot: str = "", up_to: int = NO_END
    ) -> Page:
        """With no limit: a page of a stream, or all that is left of a packed log."""
        where = [keys.log(game_id), keys.snapshot(game_id)]
        reply = self._redis.run(_READ, where, after, limit or PAGE, snapshot, up_to)
        version, after, count, data, stored, first = reply
        if count < 0:
            everything = packing.unpacked_log(data)
            first_row, rows = everything[0], everything[after : limit and after + limit]
        else:
            first_row, rows = first and codec.unpack(first), codec.split_rows(data, count)
        entries = [codec.entry_from(seq, row) for seq, row in enumerate(rows, after + 1)]
        base = stored and snapshots.game_from(stored, codec.entry_from(1, first_row))
        return Page(version, entries, base)

    def _write(
        self,
        change: Change,
        removed: Set[Listing],
        added: Set[Listing],
        receipt: Receipt | None,
        *,
        due: bool = True,
    ) -> bool:
        before, entries, game, before_deal, idle_at = change
        partition, lane = keys.partition_of(game.id), lane_of(game)
        lists = [(each.scope, f"-{each.member}") for each in removed]
        lists += [(each.scope, f"+{each.member}") for each in added]
        where = [
            keys.log(game.id),
            keys.snapshot(game.id),
            keys.receipt(game.id, receipt.request if receipt else ""),
            *_work_keys(game.id, lane),
            *[keys.game_list(partition, scope) for scope, _ in lists],
        ]
        next_work, waits_for_person = next_work_at(game, idle_at), timeout_at(game) is not None
        outcome = self._redis.run(
            _APPEND,
            where,
            game.id,
            before.version if before else 0,
            codec.pack(before.updated_at) if before else b"",
            os.urandom(6),
            snapshots.snapshot_of(before_deal) if before_deal else b"",
            f"{receipt.body} {receipt.first_seq} {receipt.last_seq}" if receipt else "",
            RECEIPT_SECONDS,
            next_work if due else "",
            keys.game_channel(partition),
            game_message(game, for_players=bool(lists) or (due and waits_for_person))
            if entries
            else "",
            keys.work_channel(partition),
            work_message(lane, partition, next_work, idle_at or game.updated_at) if due else "",
            len(entries),
            *[codec.pack(codec.row_from(entry)) for entry in entries],
            *[member for _, member in lists],
        )
        return bool(outcome == b"appended")


def _within_a_turn(before: Game, after: Game) -> bool:
    """Whether the same person is still in turn, so that lists and the due time stay as they are."""
    if before.turn is None or before.turn != after.turn or before.seats is not after.seats:
        return False
    return timeout_at(before) == timeout_at(after) is not None


def _work_keys(game_id: str, lane: str) -> list[str]:
    """The due set of the game's lane, that of the other lane, the leases and the failures."""
    partition = keys.partition_of(game_id)
    lanes = LANES if lane == LANES[0] else LANES[::-1]
    due_sets = [keys.due(partition, each) for each in lanes]
    return [*due_sets, keys.leases(partition), keys.failures(partition)]
