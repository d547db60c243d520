"""One game on a server, played from wherever it stands to its end."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from threading import Lock

from rommi.domain.bots import Choose
from rommi.domain.game import Json

from ..bot_file import BotFailure, ask
from .http_session import HttpSession, Problem

WAIT_SECONDS = 25


@dataclass(frozen=True)
class RemoteBot:
    """What the games of one bot share."""

    choose: Choose
    connection: HttpSession
    report_forfeit: Callable[[str, Json, list[Json]], None]
    thinking: Lock = field(default_factory=Lock)  # So `choose` need not be safe for threads.


class GameSession:
    def __init__(self, bot: RemoteBot, game: Json) -> None:
        self.game, self.forfeited = game, False
        self._bot, self._connection = bot, bot.connection
        self._path = f"/v1/games/{game['id']}"
        self._events: list[Json] = []

    def play(self) -> None:
        while is_playing(self.game):
            if self.game["legal_moves"]:
                self._move()
            else:
                self._await_news()

    def _await_news(self) -> None:
        path, version = f"{self._path}/events", self.game["version"]
        self._note(self._connection.get(path, after=version, wait=WAIT_SECONDS)["items"])
        self.game = self._connection.get(self._path)

    def _move(self) -> None:
        events = self._events_of_deal()
        try:
            with self._bot.thinking:
                move = ask(self._bot.choose, deepcopy(self.game), deepcopy(events))
            self._post({**move.body(), "expected_version": self.game["version"]})
        except BotFailure as failure:
            self._forfeit(str(failure), events)
        except Problem as refusal:
            if refusal.status != 422 and refusal.code != "wrong_phase":
                raise
            self._forfeit(f"played an illegal move, {move}: {refusal.message}", events)

    def _forfeit(self, reason: str, events: list[Json]) -> None:
        with self._bot.thinking:
            self._bot.report_forfeit(reason, self.game, events)
        self.forfeited = True
        self._post({"type": "resign", "expected_version": self.game["version"]})

    def _post(self, body: Json) -> None:
        try:
            reply = self._connection.post(f"{self._path}/moves", body)
        except Problem as refusal:
            if refusal.code != "version_conflict":
                raise
            self.game = self._connection.get(self._path)  # The clock or a rival came first.
        else:
            self._note(reply["events"])
            self.game = reply["game"]

    def _note(self, events: list[Json]) -> None:
        """Keep the events if they follow those in hand. A gap is filled when it matters."""
        if events and self._events and events[0]["seq"] == self._events[-1]["seq"] + 1:
            self._events += events

    def _events_of_deal(self) -> list[Json]:
        first, version = self.game["deal"]["first_seq"], self.game["version"]
        self._events = [event for event in self._events if event["seq"] >= first]
        last = self._events[-1]["seq"] if self._events else first - 1
        if last < version:
            self._events += self._connection.items(f"{self._path}/events", after=last)
        return [event for event in self._events if event["seq"] <= version]


def is_playing(game: Json) -> bool:
    """Whether the caller has a seat in the game, and may yet have to move."""
    seat = game["you"]
    return game["status"] != "finished" and seat is not None and not game["seats"][seat]["resigned"]
