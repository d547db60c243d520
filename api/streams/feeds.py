"""What a stream has yet to tell: the events of a game, or the news of a player's games."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Set

import orjson

from rommi.domain.game import Game, Json, Viewer, event_view
from rommi.domain.game.events import GameEnded
from rommi.domain.store import keys, lists

from ..services import Services
from .hub import ANYTHING

EVENTS_AT_ONCE = 200
MOST_GAMES_FOLLOWED = 2000
ENDS_REMEMBERED = 256


class Feed(ABC):
    finished = False
    behind = False  # There is more to take without waiting.

    @abstractmethod
    def messages(self, subjects: Set[str]) -> bytes:
        """What is new, as Server-Sent Events, given what there has been news of."""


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
        version, entries, _ = self._services.store.log.read(self._game_id, self.after, limit)
        if entries and not self._seats_settled:
            # Read after the events: nothing is hidden before the start, and seats are final then.
            game = self._services.games.load(self._game_id)
            self._viewer, self._seats_settled = game.seat_of(self._player_id), game.status != "open"
        self.after += len(entries)
        self.behind = self.after < version
        if entries:
            self.finished = isinstance(entries[-1].event, GameEnded)
        elif self.after > version:  # A reader who is ahead of the log would never see its end.
            self.finished = self._services.games.load(self._game_id).status == "finished"
        return [event_view(entry, self._viewer) for entry in entries]

    def messages(self, subjects: Set[str]) -> bytes:
        events = self.take(EVENTS_AT_ONCE)
        return b"".join(
            b"id: %d\ndata: %b\n\n" % (each["seq"], orjson.dumps(each)) for each in events
        )


Fact = tuple[str, tuple[int, ...]]
"""A kind of notice, and what tells one of that kind from the next in the same game."""


class PlayerFeed(Feed):
    """Tells a player what has become true of their games since it last looked."""

    def __init__(self, services: Services, player_id: str) -> None:
        self._services = services
        self._player_id = player_id
        self._told: dict[str, list[Fact]] = {}
        self._ended: deque[str] = deque(maxlen=ENDS_REMEMBERED)
        self._connecting = True

    def messages(self, subjects: Set[str]) -> bytes:
        game_ids = {subject for subject in subjects if keys.ID.fullmatch(subject)}
        if ANYTHING in subjects:
            game_ids |= self._told.keys() | self._unfinished()
        games = [game for each in game_ids if (game := self._services.games.find(each))]
        notices = [notice for game in games for notice in self._notices(game)]
        self._connecting = False
        return b"".join(
            b"event: %b\ndata: %b\n\n" % (each["type"].encode(), orjson.dumps(each))
            for each in notices
        )

    def _unfinished(self) -> set[str]:
        positions = self._services.store.lists.page(
            lists.own_scopes(self._player_id), MOST_GAMES_FOLLOWED, statuses=lists.UNFINISHED
        )
        return set(map(lists.game_at, positions))

    def _notices(self, game: Game) -> list[Json]:
        if game.id in self._ended:  # The news of an end can come after a look has found it.
            return []
        facts, told = self._facts(game), self._told.pop(game.id, [])
        if self._connecting:
            told = [("started", ())]
        if game.status == "finished":
            self._ended.append(game.id)
        elif facts:
            self._told[game.id] = facts
        fresh = [kind for kind, mark in facts if (kind, mark) not in told]
        return [{"type": kind, "game": game.id, "version": game.version} for kind in fresh]

    def _facts(self, game: Game) -> list[Fact]:
        seat = game.seat_of(self._player_id)
        invited = seat is None and any(each.reserved_for == self._player_id for each in game.seats)
        if seat is None and not invited and game.created.creator != self._player_id:
            return []
        facts: list[Fact] = []
        if invited and game.status == "open" and not game.cancelled:
            facts.append(("invited", ()))
        if deal := game.deal:
            facts.append(("started", ()))
            if seat is not None and game.turn == seat and game.seats[seat].person:
                facts.append(("your_turn", (deal.number, deal.discards, deal.passes)))
        if game.status == "finished":
            facts.append(("ended", ()))
        return facts
