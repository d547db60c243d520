"""Lists of games, and one game, now or earlier."""

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.refusal import invalid
from rommi.domain.store import ArchiveUnavailable

from ..game_text import game_text
from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import GAMES_ON_A_PAGE, GameFilter, GameQuery
from .game_walk import GameWalk
from .listing import matches
from .viewing import shown, unnamed_view, viewer_of

LEGAL_MOVES_ON_A_PAGE = 10_000  # Under a megabyte. One hand can have over a thousand.

resource = Resource("games", "Finding games, and looking at them.")


@resource.operation("GET /v1/games", access="anybody", query=GameFilter(), reply="GameList")
def list_games(call: Call) -> Response:
    """List games, newest first: a finished game by its end, any other by its creation."""
    limit = min(call.query["limit"], GAMES_ON_A_PAGE)
    walk = GameWalk(call, limit + GAMES_ON_A_PAGE)
    views: list[Json] = []
    moves = 0
    try:
        for game in (each for each in walk if matches(call, each)):
            views.append(unnamed_view(call, game, game.seat_of(call.player_id)))
            moves += len(views[-1]["legal_moves"])
            if len(views) == limit or moves >= LEGAL_MOVES_ON_A_PAGE:
                break
    except ArchiveUnavailable:
        if not views:  # Otherwise the page ends before that game.
            raise
    call.services.names.in_games(views, call.account)
    return page(views, walk.cursor)


@resource.operation(
    "GET /v1/games/{game_id}",
    access="anybody",
    query=GameQuery(),
    errors=(409,),
    reply="Game",
    text="The table, a `move:` line for each legal move, and a `next:` line with a path to read.",
)
def get_game(call: Call, game_id: str) -> Response:
    """The game as you may see it. Watching needs no token."""
    game = call.services.games.load(game_id)
    seq = call.query.get("at", game.version)
    if seq > game.version:
        raise invalid("at", f"The game has events 1 to {game.version}.")
    then = call.services.games.at(game, seq)
    viewer = viewer_of(call, game, then)
    return game_text(call, then, viewer) if call.wants_text else reply(shown(call, then, viewer))
