"""Finds a bot its games, and keeps each going in a thread of its own."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

import click

from rommi.domain.game import Json

from .game_session import GameSession, RemoteBot, is_playing
from .http_session import Problem

POLL_SECONDS = 2
MOST_FORFEITS_IN_A_ROW = 5


@dataclass(frozen=True)
class GamePreferences:
    """Which games a bot wants, and how many."""

    variant: str | None
    new_game: Json | None  # The body that creates one.
    joins_open_games: bool
    games: int | None
    at_once: int


class Lobby:
    def __init__(
        self,
        bot: RemoteBot,
        player_id: str,
        preferences: GamePreferences,
        say: Callable[[str], None],
    ) -> None:
        self.played = self.won = 0
        self.sessions: dict[str, GameSession] = {}
        self._bot, self._connection, self._player_id = bot, bot.connection, player_id
        self._preferences, self._say = preferences, say
        self._ended: SimpleQueue[GameSession | BaseException] = SimpleQueue()
        self._forfeits_in_a_row = 0

    def run(self) -> None:
        """Until the games that were asked for have been played, if there is such a number."""
        while self.sessions or self._wants_more():
            self._take_seats()
            with suppress(Empty):
                self._conclude(self._ended.get(timeout=POLL_SECONDS))
                while True:
                    self._conclude(self._ended.get_nowait())
        if self._forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW:
            raise click.ClickException(
                f"Stopped after {self._forfeits_in_a_row} forfeits in a row."
            )

    def _wants_more(self) -> bool:
        if self._forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW:
            return False
        games = self._preferences.games
        return games is None or self.played + len(self.sessions) < games

    def _has_room(self) -> bool:
        """Tables that wait for others to join have room of their own: some never fill."""
        waiting = sum(each.game["status"] == "open" for each in self.sessions.values())
        fullest = max(waiting, len(self.sessions) - waiting)
        return self._wants_more() and fullest < self._preferences.at_once

    def _take_seats(self) -> None:
        own = [
            *self._listed(status="active", player="me"),
            *self._listed(status="open", player="me"),
        ]
        for game in own:
            self._sit(game)
        try:
            for game in self._on_offer(own):
                self._join(game)
            while self._preferences.new_game and self._has_room():
                self._sit(self._connection.post("/v1/games", self._preferences.new_game))
        except Problem as refusal:
            if refusal.code != "rate_limited":  # As many unfinished games as the server allows.
                raise

    def _listed(self, **filters: str) -> Iterator[Json]:
        return self._connection.items("/v1/games", limit=100, **filters)

    def _on_offer(self, own: list[Json]) -> Iterator[Json]:
        """Invitations first, then open seats, as long as there is room."""
        games = [game for game in own if self._has_seat(game, self._player_id)]
        if self._preferences.joins_open_games and self._has_room():
            newest = self._connection.get("/v1/games", status="open", limit=100)["items"]
            games += [game for game in newest if self._has_seat(game, None)]
        return (game for game in games if game["id"] not in self.sessions and self._has_room())

    def _has_seat(self, game: Json, reserved_for: str | None) -> bool:
        free = [seat for seat in game["seats"] if not seat["player"] and not seat["bot"]]
        wanted = game["you"] is None and self._preferences.variant in (None, game["variant"])
        return wanted and any(seat["reserved_for"] == reserved_for for seat in free)

    def _join(self, game: Json) -> None:
        entropy = {"entropy": secrets.token_urlsafe(16)}
        try:
            self._sit(self._connection.post(f"/v1/games/{game['id']}/join", entropy))
        except Problem as refusal:
            if refusal.status != 409:  # Somebody was quicker.
                raise

    def _sit(self, game: Json) -> None:
        if is_playing(game) and game["id"] not in self.sessions:
            self._say(f"{game['id']}  seated at {game['variant']} with {_others(game)}")
            session = self.sessions[game["id"]] = GameSession(self._bot, game)
            Thread(target=self._play, args=[session], daemon=True).start()

    def _play(self, session: GameSession) -> None:
        try:
            session.play()
            self._ended.put(session)
        except BaseException as error:
            self._ended.put(error)
        finally:
            self._connection.close()

    def _conclude(self, session: GameSession | BaseException) -> None:
        if isinstance(session, BaseException):
            raise session
        game = self.sessions.pop(session.game["id"]).game
        self._say(f"{game['id']}  {_result(game)}")
        if game["deal"] is not None:
            self.played += 1
            self.won += game["you"] in game["winners"]
            self._forfeits_in_a_row = self._forfeits_in_a_row + 1 if session.forfeited else 0


def _others(game: Json) -> str:
    others = (seat for seat in game["seats"] if seat["seat"] != game["you"])
    return ", ".join(
        seat["bot"] or (seat["player"] or {}).get("name", "a free seat") for seat in others
    )


def _result(game: Json) -> str:
    if game["deal"] is None:
        return "never started"
    scores = [seat["score"] for seat in game["seats"]]
    if game["seats"][game["you"]]["resigned"]:
        return "resigned"
    verdict = "won" if game["you"] in game["winners"] else "lost"
    return f"{verdict}, {scores.pop(game['you'])} to {', '.join(map(str, scores))}"
