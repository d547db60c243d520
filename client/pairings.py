"""Playing one player's games of a tournament, round after round."""

import time
from contextlib import closing
from typing import TYPE_CHECKING

from .errors import ApiError, Json
from .live_game import Choose, LiveGame

if TYPE_CHECKING:
    from .client import Client

POLL_SECONDS = 1


def play_all(client: "Client", tournament_id: str, choose: Choose) -> Json:
    tournament = client.get_tournament(tournament_id)
    if not tournament["entered"] and tournament["status"] != "finished":
        raise ValueError(f"You are not in tournament {tournament_id}. Call join_tournament first.")
    while True:
        _play_current_games(client, tournament, choose)
        if tournament["status"] == "finished":
            return tournament
        with closing(client.stream_tournament(tournament_id, after=tournament["version"])) as news:
            next((event for event in news if event["type"] == "round_started"), None)
        tournament = client.get_tournament(tournament_id)


def _play_current_games(client: "Client", tournament: Json, choose: Choose) -> None:
    while games := _unfinished_games(client, tournament["id"]):
        for game in games:
            if game["you"] is None:
                _join(client, game)
            elif tournament["simultaneous"]:  # To wait in one game would run out others' clocks.
                LiveGame(client, game).take_turn(choose)
            else:
                client.play(game["id"], choose)
        is_idle = all(game["you"] is not None and not game["legal_moves"] for game in games)
        if is_idle and tournament["simultaneous"]:
            time.sleep(POLL_SECONDS)


def _unfinished_games(client: "Client", tournament_id: str) -> list[Json]:
    """The open ones are read first, so that one which starts meanwhile is not missed."""
    return [
        *client.list_games(tournament=tournament_id, player="me", status="open"),
        *client.list_games(tournament=tournament_id, player="me", status="active"),
    ]


def _join(client: "Client", game: Json) -> None:
    try:
        client.join_game(game["id"])
    except ApiError as error:
        if error.code != "game_not_open":  # That is a walkover.
            raise
