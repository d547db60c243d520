"""Telling a player what they can do, and why a move would be refused."""

from flask import Response

from rommi.domain.game import Game, Refusal, decide
from rommi.domain.game.commands import Submit
from rommi.domain.game.guide import guide_view
from rommi.domain.game.refusal import not_seated

from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..schemas.moves import MoveRequest

resource = Resource("guide", "Teaching the game, for clients that people play with.")


@resource.operation("GET /v1/games/{game_id}/guide", access="read", errors=(403,), reply="Guide")
def get_guide(call: Call, game_id: str) -> Response:
    """What you can do now, in words, with remarks on your legal moves."""
    return reply(guide_view(*_seated_at(call, game_id)))


@resource.operation(
    "POST /v1/games/{game_id}/check",
    access="read",
    body=MoveRequest("MoveRequest"),
    errors=(403,),
    reply="Legality",
)
def check_move(call: Call, game_id: str) -> Response:
    """Ask whether a move is legal. It is not played."""
    game, _ = _seated_at(call, game_id)
    command = Submit(call.player.id, *call.body())
    try:
        decide(game, command)
    except Refusal as refusal:
        why = {"code": refusal.code, "detail": refusal.detail}
        if readings := refusal.facts.get("readings"):
            why["readings"] = readings
        return reply({"legal": False, **why})
    return reply({"legal": True, "code": None, "detail": None})


def _seated_at(call: Call, game_id: str) -> tuple[Game, int]:
    game = call.services.games.load(game_id)
    if (seat := game.seat_of(call.player.id)) is None:
        raise not_seated()
    return game, seat
