"""Creating a game, joining, starting and leaving it, and its rematch."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from flask import Response

from rommi.domain.bots import BOTS
from rommi.domain.game import Game, Json, Refusal, lobby, variant_named
from rommi.domain.game.commands import CreateGame, Join, Leave, Start
from rommi.domain.game.events import Setup
from rommi.domain.game.refusal import invalid, quoted
from rommi.domain.store import keys
from rommi.domain.write_path import IdempotencyKey

from ..http.access import at_cap
from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..schemas.lobby import Entropy, NewGame, Nothing, Rematch
from .viewing import rematch_id, shown_to_caller

WAIT_FOR_CANCELLATION_SECONDS = 1.0

resource = Resource("lobby", "Creating games, and taking and leaving their seats.")


@resource.operation(
    "POST /v1/games",
    access="player",
    body=NewGame(),
    headers=("Idempotency-Key",),
    status=201,
    reply="Game",
)
def create_game(call: Call) -> Response:
    """Create a game. It starts when its last seat is taken, unless `auto_start` is false."""
    command, key = _command(call, call.body()), call.idempotency_key("games")
    writer = call.services.writer
    for game_id in _ids(key):
        if key and call.services.games.find(game_id):
            result = writer.recall(game_id, key)
        else:
            _require_room(call)
            result = writer.create(replace(command, game=game_id), key)
        if result:
            break
    assert result is not None
    call.environ["rommi.game"] = game_id
    response = reply(shown_to_caller(call, result.game), 201)
    response.headers["Location"] = f"/v1/games/{game_id}"
    return response


@resource.operation(
    "POST /v1/games/{game_id}/join", access="player", body=Entropy(), errors=(409,), reply="Game"
)
def join_game(call: Call, game_id: str) -> Response:
    """Take the seat that is kept for you, or else the lowest open one."""
    return reply(shown_to_caller(call, _join(call, game_id, call.body().get("entropy"))))


@resource.operation(
    "POST /v1/games/{game_id}/start",
    access="player",
    body=Entropy(),
    errors=(403, 409),
    reply="Game",
)
def start_game(call: Call, game_id: str) -> Response:
    """Start a game that you created, once all its seats are taken."""
    command = Start(call.player.id, call.body().get("entropy"))
    return reply(shown_to_caller(call, call.services.writer.execute(game_id, command).game))


@resource.operation(
    "POST /v1/games/{game_id}/leave",
    access="player",
    body=Nothing(),
    errors=(403, 409),
    reply="Game",
)
def leave_game(call: Call, game_id: str) -> Response:
    """Give up your seat before the start. If you created the game, it is cancelled."""
    call.body()
    game = call.services.writer.execute(game_id, Leave(call.player)).game
    # A worker ends the game. That takes a moment, and the reply is clearer after it.
    give_up_at = time.monotonic() + WAIT_FOR_CANCELLATION_SECONDS
    while game.cancelled and game.status == "open" and time.monotonic() < give_up_at:
        time.sleep(0.02)
        game = call.services.games.load(game_id)
    return reply(shown_to_caller(call, game))


@resource.operation(
    "POST /v1/games/{game_id}/rematch",
    access="player",
    body=Rematch(),
    errors=(403, 409),
    reply="Game",
)
def rematch_game(call: Call, game_id: str) -> Response:
    """Play the same table again.

    A game has one rematch. The first of its players to ask creates it, with the others' seats
    kept for them; whoever asks later joins it.
    """
    body, old = call.body(), call.services.games.load(game_id)
    command = lobby.rematch(old, call.player, rematch_id(old), secrets.token_bytes(32))
    command = replace(command, auto_start=body.get("auto_start", command.auto_start))
    offered = call.services.games.find(command.game)
    if offered and offered.deal is None and (offered.cancelled or offered.status == "finished"):
        raise Refusal("game_not_open", "The rematch was called off. Create a new game.")
    if offered is None:
        if body.get("entropy") is not None:
            advice = "Ask with `auto_start` false, note the commitment, and give it to /start."
            raise invalid("entropy", f"There is no rematch to join yet. {advice}")
        _require_room(call)
        if result := call.services.writer.create(command):
            return reply(shown_to_caller(call, result.game))
    try:
        game = _join(call, command.game, body.get("entropy"))
    except Refusal as refusal:
        if refusal.code != "already_seated":
            raise
        game = call.services.games.load(command.game)
    return reply(shown_to_caller(call, game))


def _command(call: Call, body: Json) -> CreateGame:
    command = CreateGame(
        game="",
        variant=variant_named(body["variant"], body.get("rules")),
        seats=tuple(body["seats"]),
        seed=secrets.token_bytes(32),
        creator=call.player,
        setup=_setup(body["practice"]) if "practice" in body else None,
        auto_start=body["auto_start"],
        listed=body["listed"],
    )
    lobby.checked_seats(command)  # For its refusals, which come before those of a limit.
    for plan in command.seats:
        kind, _, name = plan.partition(":")
        if kind == "bot" and name not in BOTS:
            raise invalid("seats", f"There is no bot {quoted(name)}. Try {', '.join(BOTS)}.")
        if kind == "player" and not call.services.store.players.profiles([name]):
            raise invalid("seats", f"There is no player {quoted(name)}.")
    return command


def _setup(practice: Json) -> Setup:
    decks = tuple(map(tuple, practice.get("decks", ())))
    return Setup(practice.get("dealer"), decks, practice.get("seed"))


def _ids(key: IdempotencyKey | None) -> Iterator[str]:
    """Retries of one request try the same ids, and so meet in one game.

    An id is passed over if it has a game whose receipt has expired: the key is free again.
    """
    for attempt in count():
        material = key and hashlib.sha256(f"{key.request} {attempt}".encode()).digest()
        yield keys.id_from(material) if material else keys.new_id()


def _join(call: Call, game_id: str, entropy: str | None) -> Game:
    game = call.services.games.load(game_id)
    if game.status == "open" and game.seat_of(call.player.id) is None:
        _require_room(call)
    return call.services.writer.execute(game_id, Join(call.player, entropy)).game


def _require_room(call: Call) -> None:
    cap = call.services.settings.limits.unfinished_games
    if cap is not None and call.services.store.lists.count_unfinished(call.player.id, cap) >= cap:
        detail = f"You have {cap} unfinished games, which is the limit. Finish or leave one."
        raise at_cap("games", detail)
