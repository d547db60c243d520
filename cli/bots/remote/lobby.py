"""Finds a bot its games, and keeps each going in a thread of its own."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

import click

from rommi.domain.game import Json

from .game_session import Player, Sitting, is_playing
from .http_session import Problem

LOOK_SECONDS = 2
MOST_FORFEITS_IN_A_ROW = 5


@dataclass(frozen=True)
class Appetite:
    """Which games a bot wants, and how many."""

    variant: str | None
    new_game: Json | None  # The body that creates one.
    joins_open_games: bool
    games: int | None
    at_once: int


class Lobby:
    def __init__(
        self, player: Player, player_id: str, appetite: Appetite, say: Callable[[str], None]
    ) -> None:
        self.played = self.won = 0
        self.sittings: dict[str, Sitting] = {}
        self._player, self._connection, self._player_id = player, player.connection, player_id
        self._appetite, self._say = appetite, say
        self._ended: SimpleQueue[Sitting | BaseException] = SimpleQueue()
        self._forfeits_in_a_row = 0

    def run(self) -> None:
        """Until the games that were asked for have been played, if there is such a number."""
        while self.sittings or self._wants_more():
            self._take_seats()
            with suppress(Empty):
                self._conclude(self._ended.get(timeout=LOOK_SECONDS))
                while True:
                    self._conclude(self._ended.get_nowait())
        if self._forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW:
            raise click.ClickException(
                f"Stopped after {self._forfeits_in_a_row} forfeits in a row."
            )

    def _wants_more(self) -> bool:
        if self._forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW:
            return False
        games = self._appetite.games
        return games is None or self.played + len(self.sittings) < games

    def _has_room(self) -> bool:
        """Tables that wait for others to join have room of their own: some never fill."""
        waiting = sum(each.game["status"] == "open" for each in self.sittings.values())
        fullest = max(waiting, len(self.sittings) - waiting)
        return self._wants_more() and fullest < self._appetite.at_once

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
            while self._appetite.new_game and self._has_room():
                self._sit(self._connection.post("/v1/games", self._appetite.new_game))
        except Problem as refusal:
            if refusal.code != "rate_limited":  # As many unfinished games as the server allows.
                raise

    def _listed(self, **filters: str) -> Iterator[Json]:
        return self._connection.items("/v1/games", limit=100, **filters)

    def _on_offer(self, own: list[Json]) -> Iterator[Json]:
        """Invitations first, then open seats, as long as there is room."""
        games = [game for game in own if self._has_seat(game, self._player_id)]
        if self._appetite.joins_open_games and self._has_room():
            newest = self._connection.get("/v1/games", status="open", limit=100)["items"]
            games += [game for game in newest if self._has_seat(game, None)]
        return (game for game in games if game["id"] not in self.sittings and self._has_room())

    def _has_seat(self, game: Json, reserved_for: str | None) -> bool:
        free = [seat for seat in game["seats"] if not seat["player"] and not seat["bot"]]
        wanted = game["you"] is None and self._appetite.variant in (None, game["variant"])
        return wanted and any(seat["reserved_for"] == reserved_for for seat in free)

    def _join(self, game: Json) -> None:
        entropy = {"entropy": secrets.token_urlsafe(16)}
        try:
            self._sit(self._connection.post(f"/v1/games/{game['id']}/join", entropy))
        except Problem as refusal:
            if refusal.status != 409:  # Somebody was quicker.
                raise

    def _sit(self, game: Json) -> None:
        if is_playing(game) and game["id"] not in self.sittings:
            self._say(f"{game['id']}  seated at {game['variant']} with {_others(game)}")
            sitting = self.sittings[game["id"]] = Sitting(self._player, game)
            Thread(target=self._play, args=[sitting], daemon=True).start()

    def _play(self, sitting: Sitting) -> None:
        try:
            sitting.play()
            self._ended.put(sitting)
        except BaseException as error:
            self._ended.put(error)
        finally:
            self._connection.hang_up()

    def _conclude(self, sitting: Sitting | BaseException) -> None:
        if isinstance(sitting, BaseException):
            raise sitting
        game = self.sittings.pop(sitting.game["id"]).game
        self._say(f"{game['id']}  {_result(game)}")
        if game["deal"] is not None:
            self.played += 1
            self.won += game["you"] in game["winners"]
            self._forfeits_in_a_row = self._forfeits_in_a_row + 1 if sitting.forfeited else 0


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
