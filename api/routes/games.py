"""Lists of games, and one game, now or earlier."""

from flask import Response

from rommi.domain.game import Game
from rommi.domain.game.refusal import invalid
from rommi.domain.store import lists

from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import GAMES_ON_A_PAGE, GameFilter, GameQuery
from .viewing import lists_for, shown, shown_to_caller, viewer_of

resource = Resource("games", "Finding games, and looking at them.")


@resource.operation("GET /v1/games", query=GameFilter(), reply="GameList")
def list_games(call: Call) -> Response:
    """List games, newest first: a finished game by its end, any other by its creation."""
    query, limit = call.query, min(call.query["limit"], GAMES_ON_A_PAGE)
    positions = call.services.store.lists.page(
        [lists.waiting_for(call.player.id)] if "turn" in query else lists_for(call),
        limit + 1,
        statuses=[query["status"]] if "status" in query else lists.STATUSES,
        variant=query.get("variant"),
        beyond=query.get("cursor"),
    )
    games = (call.services.games.find(lists.game_at(each)) for each in positions[:limit])
    items = [shown_to_caller(call, game) for game in games if game and _matches(call, game)]
    return page(items, positions[limit - 1] if len(positions) > limit else None)


@resource.operation("GET /v1/games/{game_id}", query=GameQuery(), errors=(409,), reply="Game")
def get_game(call: Call, game_id: str) -> Response:
    """The game as you may see it. Watching needs no token."""
    game = call.services.games.load(game_id)
    seq = call.query.get("at", game.version)
    if seq > game.version:
        raise invalid("at", f"The game has events 1 to {game.version}.")
    then = call.services.games.at(game, seq)
    return reply(shown(call, then, viewer_of(call, game, then)))


def _matches(call: Call, game: Game) -> bool:
    """A game can move on between the reading of the list and its own."""
    if call.query.get("status", game.status) != game.status:
        return False
    if "turn" not in call.query:
        return True
    other = call.query.get("player", "me")
    in_turn = game.turn is not None and game.turn == game.seat_of(call.player_id)
    return in_turn and (other == "me" or game.seat_of(other) is not None)
