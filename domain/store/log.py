"""Writing to a game's log: the one append, with all that follows from it."""

import os
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from ..game import Game
from ..game.clock import timeout_at
from ..game.events import Entry
from . import codec, keys, snapshots
from .connection import Script
from .due import lane_of, next_work_at, work_keys
from .lists import Listing, listings_of
from .log_reader import LogReader
from .notifications import game_message, work_message
from .outbox import messages_between
from .receipts import RECEIPT_SECONDS, Receipt, buckets

CHECKPOINT_SPACING = 1000

_APPEND = Script("append", uses=["log", "checkpoints", "work"])
_ADD_CHECKPOINT = Script("add_checkpoint", uses=["log", "checkpoints"])


class Change(NamedTuple):
    """New entries, possibly none, with the state before and after them."""

    before: Game | None
    entries: Sequence[Entry]
    after: Game
    before_deal: Game | None = None  # The state before the last deal that they start, if any.
    idle_at: int = 0  # If there are no entries: when the writer found nothing to do.


class Log(LogReader):
    fills_outbox = False
    """Whether appends leave their notices in the outbox, as webhooks need."""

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

    def add_checkpoint(self, before_deal: Game) -> None:
        """Keep a state from which replays can start, unless there is one shortly before it."""
        self._redis.run(
            _ADD_CHECKPOINT,
            [keys.log(before_deal.id), keys.checkpoints(before_deal.id)],
            snapshots.snapshot_of(before_deal),
            codec.pack(before_deal.updated_at),
            CHECKPOINT_SPACING,
        )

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
        has_notices = self.fills_outbox and due and entries  # None arises within a turn.
        messages = messages_between(before, game) if has_notices else []
        receipt_keys = _receipt_keys(game.id, receipt) if receipt else []
        where = [
            *_own_keys(game.id, lane),
            *[keys.game_list(partition, scope) for scope, _ in lists],
            *[keys.outbox(partition) for _ in messages],
            *receipt_keys,
        ]
        next_work = next_work_at(game, idle_at) if due else 0
        for_players = bool(lists) or (due and timeout_at(game) is not None)
        outcome = self._redis.run(
            _APPEND,
            where,
            game.id,
            before.version if before else 0,
            codec.pack(before.updated_at) if before else b"",
            os.urandom(6),
            snapshots.snapshot_of(before_deal) if before_deal else b"",
            CHECKPOINT_SPACING,
            receipt.field if receipt else "",
            receipt.packed() if receipt else "",
            RECEIPT_SECONDS,
            next_work if due else "",
            keys.game_channel(partition),
            game_message(game, for_players=for_players) if entries else "",
            keys.work_channel(partition),
            work_message(game.id, lane, next_work, idle_at or game.updated_at) if due else "",
            len(entries),
            *[codec.pack(codec.row_from(entry)) for entry in entries],
            *[member for _, member in lists],
            *[f">{each.to_text()}" for each in messages],
        )
        return bool(outcome == b"appended")


@lru_cache(maxsize=keys.CACHED_NAMES)
def _own_keys(game_id: str, lane: str) -> tuple[str, ...]:
    logs = keys.log(game_id), keys.snapshot(game_id), keys.checkpoints(game_id)
    return *logs, *work_keys(game_id, lane)


def _receipt_keys(game_id: str, receipt: Receipt) -> list[str]:
    old = keys.old_receipt(game_id, receipt.request)
    return [old, *buckets(game_id, receipt.request, receipt.first_seq)]


def _within_a_turn(before: Game, after: Game) -> bool:
    """Whether the same person is still in turn, so that lists and the due time stay as they are."""
    if before.turn is None or before.turn != after.turn or before.seats is not after.seats:
        return False
    return timeout_at(before) == timeout_at(after) is not None
