"""Creating a game, joining, starting, leaving and aborting it, and its rematch."""

import secrets

from flask import Response

from rommi.domain.game import Game, Json, commands, variant_named
from rommi.domain.game.commands import CreateGame
from rommi.domain.game.events import Setup

from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..schemas.lobby import Entropy, NewGame, Nothing, Rematch, Start
from .viewing import shown_to_caller

resource = Resource("lobby", "Creating games, and taking and leaving their seats.")


@resource.operation(
    "POST /v1/games",
    access="play",
    body=NewGame(),
    headers=("Idempotency-Key",),
    errors=(403,),
    status=201,
    reply="Game",
)
def create_game(call: Call) -> Response:
    """Create a game. It starts when its last seat is taken, unless `auto_start` is false."""
    body = call.body()
    command = CreateGame(
        game="",
        variant=variant_named(body["variant"], body.get("rules")),
        seats=tuple(body["seats"]),
        seed=secrets.token_bytes(32),
        creator=call.player,
        setup=_setup(body["practice"]) if "practice" in body else None,
        auto_start=body["auto_start"],
        listed=body["listed"],
        rated=body["rated"],
    )
    game = call.services.lobby.create(command, call.idempotency_key("games"))
    call.environ["rommi.game"] = game.id
    response = reply(_seated(call, game), 201)
    response.headers["Location"] = f"/v1/games/{game.id}"
    return response


@resource.operation(
    "POST /v1/games/{game_id}/join", access="play", body=Entropy(), errors=(409,), reply="Game"
)
def join_game(call: Call, game_id: str) -> Response:
    """Take the seat that is kept for you, or else the lowest open one."""
    game = call.services.lobby.join(game_id, call.player, call.body().get("entropy"))
    return reply(_seated(call, game))


@resource.operation(
    "POST /v1/games/{game_id}/start",
    access="play",
    body=Start(),
    errors=(403, 409),
    reply="Game",
)
def start_game(call: Call, game_id: str) -> Response:
    """Start a game that you created, once all its seats are taken."""
    body = call.body()
    command = commands.Start(call.player.id, body.get("entropy"), body["when_full"])
    return reply(shown_to_caller(call, call.services.writer.execute(game_id, command).game))


@resource.operation(
    "POST /v1/games/{game_id}/leave",
    access="play",
    body=Nothing(),
    errors=(403, 409),
    reply="Game",
)
def leave_game(call: Call, game_id: str) -> Response:
    """Give up your seat before the start. If you created the game, it is cancelled."""
    call.body()
    return reply(shown_to_caller(call, call.services.lobby.leave(game_id, call.player)))


@resource.operation(
    "POST /v1/games/{game_id}/decline",
    access="play",
    body=Nothing(),
    errors=(403, 409),
    reply="Game",
)
def decline_game(call: Call, game_id: str) -> Response:
    """Refuse the seat that is kept for you. The game is cancelled, and its creator is told."""
    call.body()
    return reply(shown_to_caller(call, call.services.lobby.decline(game_id, call.player)))


@resource.operation(
    "POST /v1/games/{game_id}/abort",
    access="play",
    body=Nothing(),
    errors=(403, 409),
    reply="Game",
)
def abort_game(call: Call, game_id: str) -> Response:
    """End a game with no winner.

    The creator of a table of bots may do so at any time, and a player until every seat has had
    a turn or the first deal has ended. Once a rated game is dealt, that can cost a loss, which
    comes out of the next gains.
    """
    call.body()
    return reply(shown_to_caller(call, call.services.lobby.abort(game_id, call.player)))


@resource.operation(
    "POST /v1/games/{game_id}/rematch",
    access="play",
    body=Rematch(),
    errors=(403, 409),
    reply="Game",
)
def rematch_game(call: Call, game_id: str) -> Response:
    """Play the same table again.

    The first of its players to ask creates the rematch, with the others' seats kept for them;
    whoever asks later joins it. One that was called off can be offered again.
    """
    body = call.body()
    game = call.services.lobby.rematch(
        game_id, call.player, body.get("entropy"), body.get("auto_start")
    )
    return reply(_seated(call, game))


def _seated(call: Call, game: Game) -> Json:
    call.services.accounts.require_open(call.player)
    return shown_to_caller(call, game)


def _setup(practice: Json) -> Setup:
    decks = tuple(map(tuple, practice.get("decks", ())))
    return Setup(practice.get("dealer"), decks, practice.get("seed"))
