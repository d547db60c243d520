"""Lists of games, and one game, now or earlier."""

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.refusal import invalid
from rommi.domain.store import lists

from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import GAMES_ON_A_PAGE, GameFilter, GameQuery
from .listing import lists_for, matches, upper_bound
from .viewing import shown, shown_to_caller, viewer_of

resource = Resource("games", "Finding games, and looking at them.")


@resource.operation("GET /v1/games", query=GameFilter(), reply="GameList")
def list_games(call: Call) -> Response:
    """List games, newest first: a finished game by its end, any other by its creation."""
    query, limit = call.query, min(call.query["limit"], GAMES_ON_A_PAGE)
    # A filter that no list answers passes over games, so more are read to fill the page.
    most = limit + (GAMES_ON_A_PAGE if query.keys() & {"played", "joinable"} else 0)
    positions = call.services.store.lists.page(
        lists_for(call),
        most + 1,
        statuses=[query["status"]] if "status" in query else lists.STATUSES,
        variant=query.get("variant"),
        beyond=upper_bound(call),
    )
    items: list[Json] = []
    read = 0
    while len(items) < limit and read < min(most, len(positions)):
        game = call.services.games.find(lists.game_at(positions[read]))
        read += 1
        if game and matches(call, game):
            items.append(shown_to_caller(call, game))
    return page(items, positions[read - 1] if read < len(positions) else None)


@resource.operation("GET /v1/games/{game_id}", query=GameQuery(), errors=(409,), reply="Game")
def get_game(call: Call, game_id: str) -> Response:
    """The game as you may see it. Watching needs no token."""
    game = call.services.games.load(game_id)
    seq = call.query.get("at", game.version)
    if seq > game.version:
        raise invalid("at", f"The game has events 1 to {game.version}.")
    then = call.services.games.at(game, seq)
    return reply(shown(call, then, viewer_of(call, game, then)))
