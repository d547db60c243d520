"""The one way in which a stored game or tournament changes: load, decide, append."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Generic, NamedTuple

from ..audit import SigningKey
from ..audit.names import NAMES_SINCE
from ..audit.record import End
from ..game import Game, Refusal, create, decide
from ..game.commands import Command, CreateGame
from ..game.events import Entry, Event, GameCreated
from ..store import Store
from ..store.known_tokens import KnownToken
from ..store.lists import SETTLE_MS
from ..store.log import Change, State
from ..store.log_reader import NO_END
from ..store.receipts import RECEIPT_SECONDS, Receipt
from .game_cache import GameCache, LongWork, replay_with_checkpoints
from .quota import Quota
from .record_names import sealed
from .state_cache import StateCache

ATTEMPTS = 12
END_WITHIN_MS = SETTLE_MS // 2  # The other half is for the append, and for clocks that differ.


class IdempotencyKey(NamedTuple):
    """Identifies a request across retries: a hash of its caller and key, and one of its body."""

    request: str
    body: str


class WriteResult(NamedTuple, Generic[State]):
    state: State
    entries: Sequence[Entry]

    @property
    def game(self) -> State:
        """The state, where that is a game's."""
        return self.state


def now() -> int:
    return time.time_ns() // 1_000_000


class Writer(ABC, Generic[State]):
    """Only workers end games and tournaments, so only they pass a signing key.

    Raises `LongWork` where it would have to sign more than `max_events`.
    """

    def __init__(
        self,
        store: Store,
        states: StateCache[State],
        signing_key: SigningKey | None,
        on_conflict: Callable[[], None] = lambda: None,
        max_events: int = NO_END,
    ) -> None:
        self.states: StateCache[State] = states
        self._max_events = max_events
        self._store = store
        self._signing_key = signing_key
        self._on_conflict = on_conflict

    def apply(
        self,
        log_id: str,
        plan: Callable[[State, int], Sequence[Event]],
        key: IdempotencyKey | None = None,
    ) -> WriteResult[State]:
        """From a state and the time, `plan` gives the events that should follow, or a refusal."""
        cached = self.states.cached(log_id)
        for attempt in range(ATTEMPTS):
            from_cache = attempt == 0 and cached is not None
            state = cached if from_cache and cached else self.states.load(log_id)
            at = max(now(), state.updated_at)
            try:
                events = plan(state, at)
            except Refusal:
                if from_cache:
                    continue
                # A retry with this idempotency key may already have succeeded.
                if result := self.recall(log_id, key):
                    return result
                raise
            if result := self._append(state, events, at, key) or self.recall(log_id, key):
                return result
            if not from_cache:
                self._on_conflict()
        raise Refusal("busy", f"The {self.states.noun} keeps changing. Send the request again.")

    def recall(self, log_id: str, key: IdempotencyKey | None) -> WriteResult[State] | None:
        """The result of an earlier request with this key, if there was one."""
        if key is None:
            return None
        version = self._store.log.version(log_id)
        if not (receipt := self._store.receipts.find(log_id, version, key.request, now())):
            return None
        if receipt.body != key.body:
            raise Refusal(
                "idempotency_key_reused",
                "You sent this Idempotency-Key with another body. Use a new key for a new request.",
            )
        count = receipt.last_seq - receipt.first_seq + 1
        entries = self._store.log.read(log_id, receipt.first_seq - 1, count).entries
        return WriteResult(self.states.at(self.states.load(log_id), receipt.last_seq), entries)

    @abstractmethod
    def _change(self, before: State | None, entries: list[Entry], at: int) -> Change[State]:
        """What is about to be stored. This is the last chance to refuse it."""

    def _to_store(self, before: State | None, entries: list[Entry]) -> list[Entry]:
        """The entries without anything that must be kept out of a log."""
        return entries

    def _append(
        self,
        before: State | None,
        events: Sequence[Event],
        at: int,
        key: IdempotencyKey | None,
        token: KnownToken | None = None,
    ) -> WriteResult[State] | None:
        first = before.version + 1 if before else 1
        entries = [Entry(seq, at, event) for seq, event in enumerate(events, first)]
        entries = self._to_store(before, entries)
        if before and entries and isinstance(last := entries[-1].event, End):
            entries = self._signed(before, entries, last)
        change = self._change(before, entries, at)
        receipt = key and Receipt(*key, first, change.after.version, at // 1000 + RECEIPT_SECONDS)
        if not self._store.log.append(change, receipt, token):
            return None
        self.states.remember(change.after)
        return WriteResult(change.after, entries)

    def _signed(self, before: State, entries: list[Entry], ended: End) -> list[Entry]:
        """The end's time is never long past, or those who follow the lists would miss the game."""
        signer = self._signing_key
        assert signer is not None, "only a worker ends a log"
        if entries[-1].seq > self._max_events:
            raise LongWork
        self._store.public_keys.publish(signer.key_id, signer.public_key)
        end_at = 0
        while True:
            began, last = now(), entries[-1]
            log = chain(self._store.log.entries(before.id, 0, before.version), entries)
            signed = replace(ended, signature=signer.sign_log(log))
            if now() <= last.at + END_WITHIN_MS:
                time.sleep(max(end_at - now(), 0) / 1000)
                return [*entries[:-1], last._replace(event=signed)]
            # The signature covers the time, so choose one by which it can be made again.
            end_at = now() + (now() - began)
            entries = [each._replace(at=end_at) for each in entries]


class WritePath(Writer[Game]):
    """The writer of games. It raises `LongWork` for a replay of over `max_events` too."""

    def __init__(
        self,
        store: Store,
        signing_key: SigningKey | None = None,
        on_conflict: Callable[[], None] = lambda: None,
        max_events: int = NO_END,
        storage_mb: int | None = None,
    ) -> None:
        self.games = GameCache(store, max_events=max_events)
        self.quota = Quota(store, storage_mb)
        super().__init__(store, self.games, signing_key, on_conflict, max_events)

    def create(
        self, command: CreateGame, key: IdempotencyKey | None = None
    ) -> WriteResult[Game] | None:
        """None if the id belongs to a game that another request made."""
        result = self._append(None, create(command), now(), key)
        return result or self.recall(command.game, key)

    def execute(
        self, game_id: str, command: Command, key: IdempotencyKey | None = None
    ) -> WriteResult[Game]:
        return self.apply(game_id, lambda game, _: decide(game, command), key)

    def execute_if_valid(
        self, game_id: str, command: Command, key: IdempotencyKey | None, token: KnownToken
    ) -> WriteResult[Game] | None:
        """One attempt, on the cached state, in which the append checks the token."""
        if (game := self.games.cached(game_id)) is None:
            return None
        return self._append(game, decide(game, command), max(now(), game.updated_at), key, token)

    def _to_store(self, before: Game | None, entries: list[Entry]) -> list[Entry]:
        created = before.created if before else entries[0].event
        if isinstance(created, GameCreated) and created.rules_version >= NAMES_SINCE:
            return [sealed(self._store, entry) for entry in entries]
        return entries

    def _change(self, before: Game | None, entries: list[Entry], at: int) -> Change[Game]:
        after, before_deal = replay_with_checkpoints(entries, before)
        self.quota.charge_change(before, after)
        return Change(before, entries, after, before_deal, idle_at=0 if entries else at)
