"""Writing to a game's or a tournament's log: the one append, with all that follows from it."""

import os
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from ..game import Game
from ..game.clock import timeout_at
from ..game.events import Entry
from ..game.notices import audience_of
from ..tournament import Tournament
from . import codec, keys, snapshots, tournaments
from .connection import Argument, Connection, Script, StoreUnavailable
from .due import LONG, lane_of, next_work_at, work_keys
from .known_tokens import KnownToken
from .lists import Listing, listings_of
from .log_reader import LogReader
from .notifications import work_message
from .outbox import messages_between
from .receipts import RECEIPT_SECONDS, Receipt, buckets

CHECKPOINT_SPACING = 1000
MAX_OUTBOX_SIZE = 10_000

Command = tuple[Argument, ...]
State = TypeVar("State", Game, Tournament)

_APPEND = Script("append", uses=["log"])
_APPEND_WITH_TOKEN = Script("append", uses=["log", "clock", "rate_limit", "require_token"])
_ADD_CHECKPOINT = Script("add_checkpoint", uses=["log", "checkpoints"])


class Change(NamedTuple, Generic[State]):
    """New entries, possibly none, with the state before and after them."""

    before: State | None
    entries: Sequence[Entry]
    after: State
    before_deal: Game | None = None  # The state before the last deal that they start, if any.
    idle_at: int = 0  # If there are no entries: when the writer found nothing to do.


class Log(LogReader):
    fills_outbox = False
    """Whether appends leave their notices in the outbox, as webhooks need."""

    def append(
        self, change: Change[Any], receipt: Receipt | None = None, token: KnownToken | None = None
    ) -> bool:
        """Store a change, unless the log has moved on, the receipt's key is taken, or the token
        is no longer valid or is over its rate limit."""
        before, entries, after, before_deal, idle_at = change
        if receipt and _has_old_receipt(self._redis, after, receipt.request):
            return False
        writes = [*_event_writes(change, mark := os.urandom(6)), *_receipt_writes(after, receipt)]
        news = [keys.game_channel(after.id)] if entries else []
        if not (isinstance(after, Game) and before and entries and _within_a_turn(before, after)):
            old, new = _listings_of(before) if before else frozenset(), _listings_of(after)
            writes += _list_writes(after, old - new, new - old)
            writes += _due_writes(after, _next_work_at(after, idle_at), idle_at or after.updated_at)
            if isinstance(after, Game) and entries:
                writes += _outbox_writes(before, after) if self.fills_outbox else []
                if old != new or timeout_at(after) is not None:
                    news += map(keys.player_channel, audience_of(after))
        writes += [("PUBLISH", channel, after.id) for channel in news]
        if not self._write_if_at(before, after.id, writes, mark, receipt, token):
            return False
        if before_deal and before_deal.version >= CHECKPOINT_SPACING:
            self.add_checkpoint(before_deal)
        return True

    def reindex(
        self, state: Game | Tournament, stale: Set[Listing] = frozenset(), *, due: bool = True
    ) -> bool:
        """Put a game or a tournament in its lists and the due set, unless its log has moved on."""
        writes = _list_writes(state, stale, _listings_of(state))
        writes += _due_writes(state, _next_work_at(state), state.updated_at) if due else []
        return self._write_if_at(state, state.id, writes)

    def put_off(self, game: Game, until: int) -> None:
        """Make a game due no sooner than this, unless its log has moved on."""
        self._write_if_at(game, game.id, [*_due_writes(game, until, game.updated_at)])

    def add_checkpoint(self, before_deal: Game) -> None:
        """Keep a state from which replays can start, unless there is one shortly before it."""
        with suppress(StoreUnavailable):  # The next replay that lacks it adds it.
            self._redis.run(
                _ADD_CHECKPOINT,
                [keys.log(before_deal.id), keys.checkpoints(before_deal.id)],
                snapshots.snapshot_of(before_deal),
                codec.pack(before_deal.updated_at),
                CHECKPOINT_SPACING,
            )

    def _write_if_at(
        self,
        expected: Game | Tournament | None,
        log_id: str,
        writes: Sequence[Command],
        mark: bytes = b"",
        receipt: Receipt | None = None,
        token: KnownToken | None = None,
    ) -> bool:
        """Run the commands in one step, if the log ends at `expected` and lacks the receipt."""
        to_search = buckets(log_id, receipt.request, receipt.first_seq) if receipt else []
        written = (str(key) for name, key, *_ in writes if name != "PUBLISH")
        outcome = self._redis.run(
            _APPEND_WITH_TOKEN if token else _APPEND,
            [
                *dict.fromkeys([keys.log(log_id), *to_search, *written]),
                *(token.keys if token else ()),
            ],
            expected.version if expected else 0,
            codec.pack(expected.updated_at) if expected else b"",
            mark,
            len(to_search),
            receipt.field if receipt else b"",
            receipt.expires_at - RECEIPT_SECONDS if receipt else 0,
            *[word for command in writes for word in (len(command), *command)],
            *(token.args if token else ()),
        )
        return bool(outcome == b"appended")


def _event_writes(change: Change[Any], mark: bytes) -> Iterator[Command]:
    log = keys.log(change.after.id)
    for entry in change.entries:
        yield "XADD", log, f"{entry.seq}-0", "e", codec.pack(codec.row_from(entry)), "m", mark
        mark = b""
    if change.before_deal:
        yield "SET", keys.snapshot(change.after.id), snapshots.snapshot_of(change.before_deal)


def _receipt_writes(state: Game | Tournament, receipt: Receipt | None) -> Iterator[Command]:
    if receipt:
        bucket = buckets(state.id, receipt.request, receipt.first_seq)[-1]
        yield "HSET", bucket, receipt.field, receipt.packed()
        yield "EXPIRE", bucket, RECEIPT_SECONDS


def _listings_of(state: Game | Tournament) -> frozenset[Listing]:
    return listings_of(state) if isinstance(state, Game) else tournaments.listings_of(state)


def _list_writes(
    state: Game | Tournament, removed: Set[Listing], added: Set[Listing]
) -> list[Command]:
    key = partial(keys.game_list, keys.partition_of(state.id))
    return [
        *[("ZREM", key(each.scope), each.member) for each in removed],
        *[("ZADD", key(each.scope), 0, each.member) for each in added],
    ]


def _next_work_at(state: Game | Tournament, idle_at: int = 0) -> int | None:
    if isinstance(state, Game):
        return next_work_at(state, idle_at)
    return tournaments.next_work_at(state, idle_at)


def _due_writes(state: Game | Tournament, due_at: int | None, now: int) -> Iterator[Command]:
    lane = lane_of(state) if isinstance(state, Game) else LONG
    due, *other_lanes, leases, failures = work_keys(state.id, lane)
    yield from [("ZREM", each, state.id) for each in other_lanes]
    yield from [("HDEL", each, state.id) for each in (leases, failures)]
    if due_at is None:
        yield "ZREM", due, state.id
        return
    yield "ZADD", due, due_at, state.id
    if message := work_message(state.id, lane, due_at, now):
        yield "PUBLISH", keys.work_channel(keys.partition_of(state.id)), message


def _outbox_writes(before: Game | None, game: Game) -> Iterator[Command]:
    outbox = keys.outbox(keys.partition_of(game.id))
    for message in messages_between(before, game):
        yield "ZADD", outbox, 0, message.to_text()
        yield "ZREMRANGEBYRANK", outbox, 0, -MAX_OUTBOX_SIZE - 1


def _has_old_receipt(redis: Connection, state: Game | Tournament, request: str) -> bool:
    """Version 0.1.0 stored receipts in another form, and it had only games of these rules."""
    is_old = state.created.rules_version == 1
    return is_old and bool(redis.call("EXISTS", keys.old_receipt(state.id, request)))


def _within_a_turn(before: Game, after: Game) -> bool:
    """Whether the same person is still in turn, so that lists and the due time stay as they are."""
    if before.turn is None or before.turn != after.turn or before.seats is not after.seats:
        return False
    return timeout_at(before) == timeout_at(after) is not None
