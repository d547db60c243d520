"""The state of stored logs: replayed from their events, with the recent ones kept in memory."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Sequence
from typing import ClassVar, Generic

from ..game import Refusal
from ..game.events import Entry
from ..game.refusal import quoted
from ..pacing import EVENTS_PER_SLICE
from ..store import Store, keys
from ..store.log import State
from ..store.log_reader import NO_END


class StateCache(ABC, Generic[State]):
    noun: ClassVar[str]

    def __init__(self, store: Store, capacity: int) -> None:
        self._store, self._log, self._capacity = store, store.log, capacity
        self._recent: OrderedDict[str, State] = OrderedDict()

    def load(self, log_id: str) -> State:
        if (state := self.find(log_id)) is None:
            raise Refusal("not_found", f"There is no {self.noun} {quoted(log_id)}.")
        return state

    def find(self, log_id: str) -> State | None:
        """The state as it is now."""
        if not keys.ID.fullmatch(log_id) or keys.kind_of(log_id) != self.noun:
            return None
        cached = self._recent.get(log_id)
        state = (cached and self._caught_up(cached)) or self._replayed(log_id)
        if state is None:
            self.forget(log_id)
        else:
            self.remember(state)
        return state

    def at(self, state: State, seq: int) -> State:
        """The state as it was after one of its events."""
        return state if seq == state.version else self._replayed(state.id, seq) or state

    def cached(self, log_id: str) -> State | None:
        """The cached state, which may be stale. Load it before refusing a command."""
        return self._recent.get(log_id)

    def remember(self, state: State) -> None:
        self._recent[state.id] = state
        self._recent.move_to_end(state.id)
        if len(self._recent) > self._capacity:
            self._recent.popitem(last=False)

    def forget(self, log_id: str) -> None:
        self._recent.pop(log_id, None)

    def _caught_up(self, state: State) -> State | None:
        """None if the log no longer has the event that this state ends with, or is far ahead."""
        if state.status == "finished":  # Avoid decompressing a finished log.
            return state if self._log.version(state.id) == state.version else None
        version, entries = self._log.read(state.id, state.version - 1, EVENTS_PER_SLICE)
        if not entries or entries[0].at != state.updated_at or entries[-1].seq < version:
            return None
        return self._after(state, entries[1:])

    @abstractmethod
    def _after(self, state: State, entries: Sequence[Entry]) -> State: ...

    @abstractmethod
    def _replayed(self, log_id: str, up_to: int = NO_END) -> State | None:
        """None if there is no such log."""
