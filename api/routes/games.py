"""Lists of games, and one game, now or earlier."""

from flask import Response

from rommi.domain.game import Game
from rommi.domain.game.refusal import invalid
from rommi.domain.store import ArchiveUnavailable, lists

from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import GAMES_ON_A_PAGE, GameFilter, GameQuery
from .listing import lists_for, matches, needs_post_filter, statuses_for, upper_bound
from .viewing import all_shown_to_caller, shown, viewer_of

resource = Resource("games", "Finding games, and looking at them.")


@resource.operation("GET /v1/games", query=GameFilter(), reply="GameList")
def list_games(call: Call) -> Response:
    """List games, newest first: a finished game by its end, any other by its creation."""
    query, limit = call.query, min(call.query["limit"], GAMES_ON_A_PAGE)
    most = limit + (GAMES_ON_A_PAGE if needs_post_filter(call) else 0)
    positions = call.services.store.lists.page(
        lists_for(call),
        most + 1,
        statuses=statuses_for(call),
        variant=query.get("variant"),
        beyond=upper_bound(call),
    )
    games: list[Game] = []
    read = 0
    while len(games) < limit and read < min(most, len(positions)):
        try:
            game = call.services.games.find(lists.game_at(positions[read]))
        except ArchiveUnavailable:
            if not games:
                raise
            break  # The page ends before this game, so that following `next` misses none.
        read += 1
        if game and matches(call, game):
            games.append(game)
    cursor = positions[read - 1] if read < len(positions) else None
    return page(all_shown_to_caller(call, games), cursor)


@resource.operation("GET /v1/games/{game_id}", query=GameQuery(), errors=(409,), reply="Game")
def get_game(call: Call, game_id: str) -> Response:
    """The game as you may see it. Watching needs no token."""
    game = call.services.games.load(game_id)
    seq = call.query.get("at", game.version)
    if seq > game.version:
        raise invalid("at", f"The game has events 1 to {game.version}.")
    then = call.services.games.at(game, seq)
    return reply(shown(call, then, viewer_of(call, game, then)))
