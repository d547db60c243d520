"""Running tournaments over HTTP, for tests."""

from tests.server import eventually

TOURNAMENTS = "/v1/tournaments"


def set_up(organiser, players=(), **terms):
    """The path of a new tournament, which these players have entered."""
    path = f"{TOURNAMENTS}/{organiser.post(TOURNAMENTS, terms, expect=201)['id']}"
    for player in players:
        player.post(f"{path}/join")
    return path


def once(client, path, **wanted):
    """The tournament, as soon as it has these values."""
    return eventually(lambda: wanted.items() <= (now := client.get(path)).items() and now)


def open_games(tournament):
    """The players' ids, by the path of each undecided game."""
    pairings = (each for each in tournament["pairings"] if each["points"] is None)
    return {f"/v1/games/{each['game']}": each["players"] for each in pairings}


def win_by_resignation(game, winner, loser):
    for player in (winner, loser):
        player.post(f"{game}/join")
    loser.move(game, {"type": "resign"})


def points_in(tournament):
    return {row["player"]["id"]: row["points"] for row in tournament["standings"]}
