"""The one way in which a stored game changes: load, decide, append."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from .audit import SigningKey
from .game import Game, Refusal, create, decide, replay
from .game.commands import Command, CreateGame
from .game.events import DealStarted, Entry, Event, GameEnded
from .game_cache import States
from .store import Store
from .store.log import Change, Receipt

ATTEMPTS = 12

Plan = Callable[[Game, int], Sequence[Event]]
"""From a state and the time to the events that should follow, or a refusal."""


class Once(NamedTuple):
    """A request that must not take effect twice: hashes of who asked under which key, and what."""

    request: str
    body: str


class Outcome(NamedTuple):
    game: Game
    entries: Sequence[Entry]


def now() -> int:
    return time.time_ns() // 1_000_000


class WritePath:
    """Only a worker's has a signing key, and only a worker ends a game."""

    def __init__(
        self,
        store: Store,
        signing_key: SigningKey | None = None,
        on_conflict: Callable[[], None] = lambda: None,
    ) -> None:
        self.states = States(store.log)
        self._store = store
        self._signing_key = signing_key
        self._on_conflict = on_conflict

    def create(self, command: CreateGame, once: Once | None = None) -> Outcome | None:
        """None if the id belongs to a game that another request made."""
        outcome = self._append(None, create(command), now(), once)
        return outcome or self.recall(command.game, once)

    def execute(self, game_id: str, command: Command, once: Once | None = None) -> Outcome:
        return self.apply(game_id, lambda game, _: decide(game, command), once)

    def apply(self, game_id: str, plan: Plan, once: Once | None = None) -> Outcome:
        cached = self.states.cached(game_id)
        for attempt in range(ATTEMPTS):
            guessing = attempt == 0 and cached is not None
            game = cached if guessing and cached else self.states.load(game_id)
            at = max(now(), game.updated_at)
            try:
                events = plan(game, at)
            except Refusal:
                if guessing:
                    continue
                # The refusal may be the work of this request's own twin.
                if outcome := self.recall(game_id, once):
                    return outcome
                raise
            if outcome := self._append(game, events, at, once) or self.recall(game_id, once):
                return outcome
            if not guessing:
                self._on_conflict()
        raise Refusal("busy", "The game keeps changing. Send the request again.")

    def recall(self, game_id: str, once: Once | None) -> Outcome | None:
        """What the same request led to before, if it has been here."""
        if once is None or (receipt := self._store.log.receipt(game_id, once.request)) is None:
            return None
        if receipt.body != once.body:
            raise Refusal(
                "idempotency_key_reused",
                "You sent this Idempotency-Key with another body. Use a new key for a new request.",
            )
        count = receipt.last_seq - receipt.first_seq + 1
        entries = self._store.log.read(game_id, receipt.first_seq - 1, count).entries
        return Outcome(self.states.at(self.states.load(game_id), receipt.last_seq), entries)

    def _append(
        self, game: Game | None, events: Sequence[Event], at: int, once: Once | None
    ) -> Outcome | None:
        first = game.version + 1 if game else 1
        entries = [Entry(seq, at, event) for seq, event in enumerate(events, first)]
        if game and entries and isinstance(entries[-1].event, GameEnded):
            entries[-1] = self._signed(game, entries, entries[-1].event)
        change = _change(game, entries)
        receipt = once and Receipt(*once, first, change.after.version)
        if not self._store.log.append(change, receipt):
            return None
        self.states.remember(change.after)
        return Outcome(change.after, entries)

    def _signed(self, game: Game, entries: list[Entry], ended: GameEnded) -> Entry:
        key = self._signing_key
        assert key is not None, "only a worker ends a game"
        self._store.server.publish_key(key.key_id, key.public_key)
        earlier = list(self._store.log.entries(game.id))[: game.version]
        signature = key.sign_log(earlier + entries)
        return entries[-1]._replace(event=replace(ended, signature=signature))


def _change(before: Game | None, entries: list[Entry]) -> Change:
    for index in reversed(range(len(entries))):
        event = entries[index].event
        if isinstance(event, DealStarted) and event.deal > 1:
            before_deal = replay(entries[:index], before)
            return Change(before, entries, replay(entries[index:], before_deal), before_deal)
    return Change(before, entries, replay(entries, before))
