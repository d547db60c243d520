"""A bot that enters one tournament, and plays until that has ended."""

import time
from collections.abc import Callable

from rommi.client import ApiError, Client, Json
from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError

from .online_bot import OnlineBot
from .sessions import RECONNECT_SECONDS


def require_programs(client: Client, tournament_id: str) -> None:
    """Whatever the account says of itself: people were told that they would meet no program."""
    if not (tournament := client.get_tournament(tournament_id))["programs"]:
        name = printable(tournament["name"])
        raise UserError(f"Programs may not enter {name}: its organiser has not set `programs`.")


def enter(
    client: Client, player_id: str, tournament_id: str, code: str | None, say: Callable[[str], None]
) -> None:
    """After a restart the bot may have entered already, or be too late to come back."""
    tournament = client.get_tournament(tournament_id)
    try:
        if not tournament["entered"]:
            client.join_tournament(tournament_id, entry_code=code)
    except ApiError as error:
        if error.code == "entry_code_needed" and code is None:
            raise UserError("This tournament needs an --entry-code.") from None
        if error.code != "tournament_not_open" or not _standing(tournament, player_id):
            raise
        say(f"Withdrawn from {tournament['name']}, and too late to enter again.")
    else:
        say(f"Entered {tournament['name']}.")


class TournamentBot(OnlineBot):
    _finished: Json | None = None

    def run(self) -> None:
        self._resume_games()  # A game can outlast a tournament that is cancelled.
        self._sessions.alert_after(self._follow)
        super().run()
        assert self._finished is not None
        self._scorecard.say(_outcome(self._finished, self._player_id))

    def _wants_more(self) -> bool:
        return self._finished is None

    def _follow(self) -> None:
        tournament_id = self._preferences.tournament
        assert tournament_id is not None
        while (tournament := self._client.get_tournament(tournament_id))["status"] != "finished":
            try:
                for _ in self._client.stream_tournament(tournament_id, after=tournament["version"]):
                    pass
            except ApiError:  # If the fault lasts, reading the tournament reports it.
                time.sleep(RECONNECT_SECONDS)
        self._finished = tournament


def _standing(tournament: Json, player_id: str) -> Json | None:
    return next((row for row in tournament["standings"] if row["player"]["id"] == player_id), None)


def _outcome(tournament: Json, player_id: str) -> str:
    ended = f"{tournament['name']} has ended ({tournament['end_reason']})"
    if not (tournament["round"] and (own := _standing(tournament, player_id))):
        return f"{ended}."
    points = f"{own['points']:g} point{'' if own['points'] == 1 else 's'}"
    return f"{ended}: place {own['rank']} of {tournament['players']}, with {points}."
