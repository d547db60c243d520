"""What a game needs from the server next, and when."""

from .clock import timeout_at
from .state import Game

STAND_IN = "greedy"


def bot_in_turn(game: Game) -> str | None:
    """The built-in bot that has to move: a seat's own, or the stand-in for one that resigned."""
    if game.turn is None:
        return None
    seat = game.seats[game.turn]
    return STAND_IN if seat.resigned else seat.bot


def due_at(game: Game) -> int:
    """When a worker should next look at the game: at once, unless it waits for a person."""
    return timeout_at(game) or game.updated_at


def has_people(game: Game) -> bool:
    return any(seat.person for seat in game.seats)
