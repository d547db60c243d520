"""What a stream has yet to send."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set

import msgspec

from rommi.domain import tournament
from rommi.domain.game import Game, Json, Viewer, event_view
from rommi.domain.game.events import Entry, GameEnded
from rommi.domain.pacing import EVENTS_PER_SLICE, paced
from rommi.domain.tournament import Tournament
from rommi.domain.tournament.events import TournamentEnded

from ..services import Services

ENDS = GameEnded.type, TournamentEnded.type


class Feed(ABC):
    finished = False
    behind = False  # There is more to take without waiting.

    @abstractmethod
    def messages(self, subjects: Set[str]) -> bytes:
        """The next Server-Sent Events. `subjects` is what `Watch.wait` returned."""


class LogFeed(Feed):
    """One viewer's place in a log. It reads only what it is about to send."""

    def __init__(self, services: Services, state: Game | Tournament, after: int) -> None:
        self.log_id, self.after = state.id, after
        self.finished = _has_ended(state) and after >= state.version
        self._services = services

    def take(self, limit: int) -> list[Json]:
        version, entries = self._services.store.log.read_lazily(self.log_id, self.after, limit)
        events = self._views(paced(entries)) if self.after < version else []
        self.after += len(events)
        self.behind = self.after < version
        if events:
            self.finished = events[-1]["type"] in ENDS and not self.behind
        elif self.after > version:  # A reader who is ahead of the log would never see its end.
            self.finished = _has_ended(self._load())
        return events

    def messages(self, subjects: Set[str]) -> bytes:
        events = self.take(EVENTS_PER_SLICE)
        return b"".join(
            b"id: %d\ndata: %b\n\n" % (each["seq"], msgspec.json.encode(each)) for each in events
        )

    @abstractmethod
    def _load(self) -> Game | Tournament: ...

    @abstractmethod
    def _views(self, entries: Iterable[Entry]) -> list[Json]: ...


class GameFeed(LogFeed):
    def __init__(
        self, services: Services, game: Game, player_id: str | None, viewer: Viewer, after: int
    ) -> None:
        super().__init__(services, game, after)
        self._player_id, self._viewer = player_id, viewer
        self._seats_settled = game.status != "open"

    def _load(self) -> Game:
        return self._services.games.load(self.log_id)

    def _views(self, entries: Iterable[Entry]) -> list[Json]:
        if not self._seats_settled:
            # Read after the events: nothing is hidden before the start, and seats are final then.
            game = self._load()
            self._viewer, self._seats_settled = game.seat_of(self._player_id), game.status != "open"
        events = [event_view(entry, self._viewer) for entry in entries]
        self._services.names.in_events(events)
        return events


class TournamentFeed(LogFeed):
    def _load(self) -> Tournament:
        return self._services.tournaments.load(self.log_id)

    def _views(self, entries: Iterable[Entry]) -> list[Json]:
        return [*map(tournament.event_view, entries)]


def _has_ended(state: Game | Tournament) -> bool:
    return state.status == "finished" if isinstance(state, Game) else state.has_record
