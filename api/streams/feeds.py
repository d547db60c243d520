"""What a stream has yet to send."""

from abc import ABC, abstractmethod
from collections.abc import Set

import msgspec

from rommi.domain.game import Game, Json, Viewer, event_view
from rommi.domain.game.events import GameEnded
from rommi.domain.pacing import EVENTS_PER_SLICE, paced

from ..services import Services


class Feed(ABC):
    finished = False
    behind = False  # There is more to take without waiting.

    @abstractmethod
    def messages(self, subjects: Set[str]) -> bytes:
        """The next Server-Sent Events. `subjects` is what `Watch.wait` returned."""


class GameFeed(Feed):
    """One viewer's place in a log. It reads only what it is about to send."""

    def __init__(
        self, services: Services, game: Game, player_id: str | None, viewer: Viewer, after: int
    ) -> None:
        self.after = after
        self._services = services
        self._game_id, self._player_id, self._viewer = game.id, player_id, viewer
        self._seats_settled = game.status != "open"

    def take(self, limit: int) -> list[Json]:
        log = self._services.store.log
        version, entries = log.read_lazily(self._game_id, self.after, limit)
        if self.after < version and not self._seats_settled:
            # Read after the events: nothing is hidden before the start, and seats are final then.
            game = self._services.games.load(self._game_id)
            self._viewer, self._seats_settled = game.seat_of(self._player_id), game.status != "open"
        events = [event_view(entry, self._viewer) for entry in paced(entries)]
        self._services.names.in_events(events)
        self.after += len(events)
        self.behind = self.after < version
        if events:
            self.finished = events[-1]["type"] == GameEnded.type
        elif self.after > version:  # A reader who is ahead of the log would never see its end.
            self.finished = self._services.games.load(self._game_id).status == "finished"
        return events

    def messages(self, subjects: Set[str]) -> bytes:
        events = self.take(EVENTS_PER_SLICE)
        return b"".join(
            b"id: %d\ndata: %b\n\n" % (each["seq"], msgspec.json.encode(each)) for each in events
        )
