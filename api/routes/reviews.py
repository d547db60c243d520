"""Reviews of finished games, and hints in games against bots."""

from flask import Response

from rommi.domain.game import Game, Refusal
from rommi.domain.game.refusal import not_seated
from rommi.domain.game.scoring import is_rated
from rommi.domain.pacing import paced
from rommi.domain.review import hint, no_review
from rommi.domain.services.quota import EVENT_BYTES
from rommi.domain.services.write_path import now
from rommi.domain.store.reviews import MAX_EVENTS

from ..http.access import count_request
from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from .viewing import require_finished

resource = Resource("reviews", "Where a game went wrong, and what to play now.")


@resource.operation(
    "POST /v1/games/{game_id}/review", access="play", status=202, errors=(409,), reply="Review"
)
def request_review(call: Call, game_id: str) -> Response:
    """Ask for the review of a finished game. It is made once, and tried again if it `failed`."""
    services = call.services
    require_finished(game := services.games.load(game_id), "There is a review")
    reviews = services.store.reviews
    if not reviews.is_pending(game_id):
        if text := reviews.get(game_id):
            return _stored(text, 202)
        count_request(services, call.player.id, "reviews", services.settings.limits.reviews)
        services.writer.quota.spend(call.player.id, min(game.version, MAX_EVENTS) * EVENT_BYTES)
    # Even if it is pending, or it could wait behind all the others of whoever asked first.
    reviews.request(game_id, call.player.id, game.version, now())
    return reply(no_review(game_id), 202)


@resource.operation(
    "GET /v1/games/{game_id}/review", access="anybody", errors=(409,), reply="Review"
)
def get_review(call: Call, game_id: str) -> Response:
    """The review that a player has asked for. Ask again while its `status` is `pending`."""
    require_finished(call.services.games.load(game_id), "There is a review")
    reviews = call.services.store.reviews
    is_pending = reviews.is_pending(game_id)  # First, since a job stores its end and then settles.
    if text := reviews.get(game_id):
        return _stored(text, 200)
    if is_pending:
        return reply(no_review(game_id))
    if failure := reviews.failure(game_id):
        return reply(no_review(game_id, failure))
    raise Refusal("not_found", "Nobody has asked for this game's review. POST to this path.")


@resource.operation("GET /v1/games/{game_id}/hint", access="read", errors=(403,), reply="Hint")
def get_hint(call: Call, game_id: str) -> Response:
    """The best move and its reason. For your turn, in an unrated game against built-in bots."""
    game = call.services.games.load(game_id)
    _require_hints(game, game.seat_of(call.player.id))
    deal = call.services.store.log.entries(game_id, game.current_deal.first_seq - 1, game.version)
    return reply(hint(game, paced(deal)))


def _stored(text: bytes, status: int) -> Response:
    return Response(text, status, content_type="application/json")


def _require_hints(game: Game, seat: int | None) -> None:
    if seat is None:
        raise not_seated()
    if sum(each.bot is None for each in game.seats) > 1:
        raise Refusal("forbidden", "There are hints only if every other seat is a built-in bot's.")
    if is_rated(game):
        raise Refusal("forbidden", 'A rated game has no hints. Create one with "rated": false.')
    if game.turn != seat or game.seats[seat].resigned:
        raise Refusal("forbidden", "There is a hint only when you have a move to make.")
