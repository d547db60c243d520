"""Which seat's view of a game a caller gets."""

from rommi.domain.game import Game, Json, Refusal, Viewer, game_view
from rommi.domain.game.refusal import invalid

from ..http.call import Call


def viewer_of(call: Call, game: Game, then: Game | None = None) -> Viewer:
    """The caller's own seat, now or `then`, or whichever `?seat=` asks for in a finished game."""
    seat: Viewer = call.query.get("seat")
    if seat is None:
        return (then or game).seat_of(call.player_id)
    require_finished(game, "Other seats' cards are shown")
    if isinstance(seat, int) and seat >= len(game.seats):
        raise invalid("seat", f"Must be `all`, or a seat from 0 to {len(game.seats) - 1}.")
    return seat


def require_finished(game: Game, what: str) -> None:
    if game.status != "finished":
        raise Refusal("game_not_finished", f"{what} once the game has finished.")


def shown(call: Call, game: Game, viewer: Viewer) -> Json:
    view = game_view(game, viewer)
    if game.status == "finished":
        view["rematch"] = call.services.lobby.rematch_of(game)
    return view


def shown_to_caller(call: Call, game: Game) -> Json:
    return shown(call, game, game.seat_of(call.player_id))
