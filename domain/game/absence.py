"""Whether a player was away from a game, as far as its log can tell."""

from .state import SECOND, Game

FIRST_MOVE_MS = 60 * SECOND  # With no clock.


def overdue_seats(game: Game, at: int) -> set[int]:
    """The seats whose players have not come for their first move in time."""
    deal = game.current_deal
    waited = game.variant.turn_seconds is None and at >= deal.turn_started_at + FIRST_MOVE_MS
    return {
        number
        for number, seat in enumerate(game.seats)
        if seat.person and not seat.has_moved
        if seat.turns_missed or (waited and number == deal.turn)
    }


def may_have_missed(game: Game, number: int) -> bool:
    """Whether the game could start without this seat's player, who has done nothing since."""
    seat = game.seats[number]
    has_acted = seat.has_moved or seat.aborted or (seat.resigned and not seat.forfeited)
    return not (has_acted or _started(game, number))


def _started(game: Game, number: int) -> bool:
    """Whether only this seat's player can have made the request that dealt the cards."""
    created = game.created
    if not (created.auto_start or game.starts_when_full):
        return number == game.seat_of(created.creator)
    plans = enumerate(zip(game.seats, created.seats, strict=True))
    guests = {n for n, (seat, plan) in plans if seat.player and plan != f"player:{created.creator}"}
    return guests <= {number}
