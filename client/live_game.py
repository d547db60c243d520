"""A local copy of one game, for a program that plays in it."""

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING

from .errors import ApiError, Json

if TYPE_CHECKING:
    from .client import Client

Choose = Callable[[Json, list[Json]], Json | str]

WAIT_SECONDS = 25


class LiveGame:
    """Keeps `game` and the events of its deal up to date, and fetches each event only once."""

    def __init__(self, client: "Client", game: Json) -> None:
        self.game, self.id = game, game["id"]
        self._client = client
        self._events: list[Json] = []

    def refresh(self) -> None:
        self.game = self._client.get_game(self.id)

    def wait(self) -> None:
        """Return when the game has changed, or after `WAIT_SECONDS`."""
        news = self._client.list_events(self.id, after=self.game["version"], wait=WAIT_SECONDS)
        self._append(news)
        self.refresh()

    def play(self, move: Json | str) -> None:
        """If the game has changed meanwhile, as after a timeout, refresh it and drop the move."""
        try:
            reply = self._client.play_move(self.id, move, expected_version=self.game["version"])
        except ApiError as error:
            if error.code != "version_conflict":
                raise
            self.refresh()
        else:
            self._append(reply["events"])
            self.game = reply["game"]

    def take_turn(self, choose: Choose) -> None:
        """Play what `choose(game, events)` gives, for as long as there are legal moves."""
        while self.game["legal_moves"]:
            move = choose(*deepcopy((self.game, self.deal_events())))
            if not isinstance(move, dict | str):
                raise TypeError(f"choose must return a move as a dict or as text, not {move!r}.")
            self.play(move)

    def deal_events(self) -> list[Json]:
        """The events of the current deal, up to the version of `game`."""
        first, version = self.game["deal"]["first_seq"], self.game["version"]
        self._events = [event for event in self._events if event["seq"] >= first]
        last = self._events[-1]["seq"] if self._events else first - 1
        if last < version:
            self._events += self._client.list_events(self.id, after=last)
        return [event for event in self._events if event["seq"] <= version]

    def _append(self, events: list[Json]) -> None:
        """Events that would leave a gap are dropped, and `deal_events` fetches them later."""
        if events and self._events and events[0]["seq"] == self._events[-1]["seq"] + 1:
            self._events += events
