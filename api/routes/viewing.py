"""Games and players, as a caller gets to see them."""

from rommi.domain.game import Game, Json, Refusal, Viewer, game_view
from rommi.domain.game.refusal import invalid, quoted
from rommi.domain.pacing import pause
from rommi.domain.store.players import Profile

from ..http.call import Call


def profile_of(call: Call, player_id: str) -> Profile:
    profile = call.services.store.players.profile(
        call.player.id if player_id == "me" else player_id
    )
    if profile is None or profile.status == "deleted":
        raise Refusal("not_found", f"There is no player {quoted(player_id)}.")
    return profile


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
    call.services.names.in_games([view := unnamed_view(call, game, viewer)], call.account)
    return view


def shown_to_caller(call: Call, game: Game) -> Json:
    return shown(call, game, game.seat_of(call.player_id))


def unnamed_view(call: Call, game: Game, viewer: Viewer) -> Json:
    """With what has happened to a finished game since, which its log cannot tell."""
    pause()
    view = game_view(game, viewer)
    if game.status == "finished":
        view["rematch"] = call.services.lobby.rematch_of(game)
        view["rated"] = view["rated"] and not call.services.store.ratings.is_void(game.id)
    return view
