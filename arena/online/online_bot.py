"""Decides which seats a bot takes, which it gives up, and when it stops."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rommi.client import ApiError, Client, Json
from rommi.domain.user_error import UserError

from .acceptance import Acceptance
from .game_session import GameSession, OnlineForfeit, is_pairing, is_playing
from .scorecard import Scorecard
from .sessions import Sessions

POLL_SECONDS = 2
MAX_FORFEITS_IN_A_ROW = 5
MAX_IDLE_GAMES_PER_CREATOR = 16
OPEN_GAMES_READ = 100


@dataclass(frozen=True)
class GamePreferences:
    """Which games a bot wants, and how many."""

    variant: str | None
    new_game: Json | None  # The arguments of `Client.create_game`.
    seek: Json | None  # The arguments of `Client.create_seek`.
    joins_open_games: bool
    acceptance: Acceptance
    games: int | None
    at_once: int
    tournament: str | None  # If set, the bot plays no other games.


class OnlineBot:
    def __init__(
        self,
        client: Client,
        player_id: str,
        preferences: GamePreferences,
        sessions: Sessions,
        scorecard: Scorecard,
        report_forfeit: Callable[[Json, OnlineForfeit], None],
    ) -> None:
        self._client, self._player_id, self._preferences = client, player_id, preferences
        self._sessions, self._scorecard, self._report_forfeit = sessions, scorecard, report_forfeit
        self._given_up: set[str] = set()
        self._was_declined = self._is_seeking = False

    def run(self) -> None:
        """Play until `games` have been played, or for ever."""
        self._sessions.listen()
        while self._sessions or self._wants_more():
            self._update_seats()
            for session in self._sessions.ended(POLL_SECONDS):
                self._conclude(session)
        if self._was_declined:
            raise UserError("Stopped, because the opponent declines these games.")

    def _wants_more(self) -> bool:
        games = self._preferences.games
        expected = self._scorecard.played + len(self._sessions) - len(self._stalled())
        return not self._was_declined and (games is None or expected < games)

    def _has_room(self, creator: str | None = None) -> bool:
        """Idle games take no place, but one player cannot pile them up without limit."""
        idle = [each.game["creator"] for each in self._sessions.values() if each.is_idle]
        return (
            self._wants_more()
            and len(self._sessions) - len(idle) < self._preferences.at_once
            and idle.count(creator) < MAX_IDLE_GAMES_PER_CREATOR
        )

    def _stalled(self) -> list[GameSession]:
        """Other players' stalled games, the longest idle first."""
        stalled = (each for each in self._sessions.values() if each.is_stalled)
        others = (each for each in stalled if each.game["creator"] != self._player_id)
        return sorted(others, key=lambda each: each.changed_at)

    def _unstarted(self) -> list[GameSession]:
        """Those that the bot could leave, so none of a tournament."""
        unstarted = (each for each in self._sessions.values() if each.game["status"] == "open")
        return [each for each in unstarted if not is_pairing(each.game)]

    def _update_seats(self) -> None:
        try:
            self._resume_games()
            self._seek()
            self._answer_invitations()
            self._join_open_games()
        except ApiError as error:
            if error.status == 500:
                self._scorecard.say(f"The lists of games cannot be read: {error}")
            elif error.code != "rate_limited":
                raise
            elif stalled := self._stalled():  # The server's limit on unfinished games.
                self._withdraw(stalled[0])
        self._create_games()
        if not self._wants_more():
            for session in self._stalled():
                self._withdraw(session)

    def _own_games(self, **filters: Any) -> Iterator[Json]:
        tournament = self._preferences.tournament
        return self._client.list_games(player="me", tournament=tournament, **filters)

    def _resume_games(self) -> None:
        own = [*self._own_games(status="active"), *self._own_games(status="open", invited=False)]
        self._sessions.wake_changed(own)
        for game in filter(self._is_new, filter(is_playing, own)):
            self._sit(game)
            if self._lacks_start(game):
                with self._tolerating_failure(game):
                    self._client.start_game(game["id"], when_full=True)

    def _lacks_start(self, game: Json) -> bool:
        """Creating a game takes two requests, and a run may have ended between them."""
        will_start = game["auto_start"] or game["starts_when_full"]
        return self._is_own(game) and game["status"] == "open" and not will_start

    def _seek(self) -> None:
        terms = self._preferences.seek
        if terms and self._has_room():
            game_id = self._client.create_seek(**terms)
            self._is_seeking = game_id is None
            if game_id:
                self._join(self._client.get_game(game_id))
        elif self._is_seeking:  # Or somebody could be matched with it, and wait in vain.
            self._client.withdraw_seek()
            self._is_seeking = False

    def _answer_invitations(self) -> None:
        variant, acceptance = self._preferences.variant, self._preferences.acceptance
        for game in self._own_games(status="open", invited=True):
            is_from_a_seek = game["creator"] is None and not is_pairing(game)
            if is_from_a_seek or variant not in (None, game["variant"]) or not self._is_new(game):
                continue
            if not is_pairing(game) and (objection := acceptance.objection(game)):
                with self._tolerating_failure(game):
                    self._client.decline_game(game["id"])
                    self._scorecard.note(game, f"declined: {objection}")
            else:
                self._join(game)

    def _join_open_games(self) -> None:
        if self._preferences.joins_open_games and self._has_room():
            variant = self._preferences.variant
            games = self._client.list_games(joinable=True, invited=False, variant=variant)
            for game in filter(self._is_new, islice(games, OPEN_GAMES_READ)):
                if not self._preferences.acceptance.objection(game):
                    self._join(game)

    def _create_games(self) -> None:
        settings, me = self._preferences.new_game, self._player_id
        while settings and self._has_room(me):
            waiting = sum(each.game["creator"] == me for each in self._unstarted())
            if waiting >= self._preferences.at_once:
                return
            try:
                self._sit(self._client.create_game(**settings))
            except ApiError as error:
                if error.code != "rate_limited":
                    raise
                return

    def _is_own(self, game: Json) -> bool:
        return self._preferences.new_game is not None and game["creator"] == self._player_id

    def _is_new(self, game: Json) -> bool:
        return game["id"] not in self._sessions and game["id"] not in self._given_up

    def _join(self, game: Json) -> None:
        """A pairing cannot wait for room, because it is lost if it is not joined in time."""
        if self._wants_more() if is_pairing(game) else self._has_room(game["creator"]):
            with self._tolerating_failure(game):
                self._sit(self._client.join_game(game["id"]))

    def _sit(self, game: Json) -> None:
        self._scorecard.seated(game)
        self._sessions.begin(game)

    def _withdraw(self, session: GameSession) -> None:
        game = session.game
        with self._tolerating_failure(game):
            leave = self._client.leave_game if game["status"] == "open" else self._client.abort_game
            leave(game["id"])
            self._given_up.add(game["id"])
            self._sessions.pop(game["id"]).stop()
            self._client.contributions.pop(game["id"], None)
            self._scorecard.note(game, "left before play began")

    def _conclude(self, session: GameSession) -> None:
        game = session.game
        self._client.contributions.pop(game["id"], None)
        if session.forfeit:
            self._report_forfeit(game, session.forfeit)
            with self._tolerating_failure(game):
                self._client.play_move(game["id"], {"type": "resign"})
            with self._tolerating_failure(game):  # It may have ended while the bot was thinking.
                game = self._client.get_game(game["id"])
        self._scorecard.ended(game, session.forfeit)

        is_declined = self._is_own(game) and any(seat["declined"] for seat in game["seats"])
        is_broken = self._scorecard.forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW
        self._was_declined |= is_declined
        if is_declined or is_broken:
            for unstarted in self._unstarted():
                self._withdraw(unstarted)
        if is_broken:
            raise UserError(f"Stopped after {MAX_FORFEITS_IN_A_ROW} forfeits in a row.")

    @contextmanager
    def _tolerating_failure(self, game: Json) -> Iterator[None]:
        """What goes wrong with one game does not stop the bot."""
        try:
            yield
        except ApiError as error:
            if error.status in (401, 429):
                raise
            if error.status != 409:  # That only means that the game has moved on.
                self._given_up.add(game["id"])
                self._scorecard.note(game, f"given up: {error}")
