"""Making moves."""

from flask import Response

from rommi.domain.game import Game, Refusal, event_view, game_view
from rommi.domain.game.commands import Submit
from rommi.domain.game.refusal import not_seated
from rommi.domain.services.write_path import IdempotencyKey, WriteResult

from ..game_text import game_text
from ..http.access import token_needed
from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..schemas.moves import MoveRequest

resource = Resource("moves", "Playing.")


@resource.operation(
    "POST /v1/games/{game_id}/moves",
    access="play",
    body=MoveRequest("MoveRequest"),
    headers=("Idempotency-Key",),
    errors=(403, 409),
    reply="MoveReply",
    text="What happened, and then the game as text.",
    checks_token=True,
)
def play_move(call: Call, game_id: str) -> Response:
    """Make a move, or several. Any entry of `legal_moves` can be posted as it is."""
    player_id = call.player.id
    try:
        command, key = Submit(player_id, *call.body()), call.idempotency_key(game_id)
    except Refusal:
        # `not_seated` takes precedence.
        if call.services.games.load(game_id).seat_of(player_id) is None:
            raise not_seated() from None
        raise
    game, entries = _executed(call, game_id, command, key)
    seat = game.seat_of(player_id)
    if call.wants_text:
        return game_text(call, game, seat, entries)
    events = [event_view(entry, seat) for entry in entries]
    call.services.names.in_games([view := game_view(game, seat)], call.account, cached=True)
    return reply({"events": events, "game": view})


def _executed(
    call: Call, game_id: str, command: Submit, key: IdempotencyKey | None
) -> WriteResult[Game]:
    writer = call.services.writer
    if call.unchecked is None:
        return writer.execute(game_id, command, key)
    if result := writer.execute_if_valid(game_id, command, key, call.unchecked):
        return result
    raise token_needed()
