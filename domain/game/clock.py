"""Nobody waits for ever: turn clocks, silent seats and tables that never fill."""

from .commands import Play
from .events import ClockRestarted, Event, PlayerResigned, TurnTimedOut
from .evolve import after, evolve
from .moves import DRAW_FROM_STOCK, Discard, Move, Pass
from .play import legal_moves, play
from .scoring import ended
from .state import Game

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND
LONGEST_OPEN = DAY
LONGEST_TURN = 30 * DAY
OUTAGE_AFTER = 10 * SECOND
MISSED_TURNS_TO_RESIGN = 3


def deadline(game: Game) -> int | None:
    """When the turn clock runs out, if one is running."""
    if game.turn is None or game.variant.turn_seconds is None:
        return None
    return game.current_deal.turn_started_at + game.variant.turn_seconds * SECOND


def timeout_at(game: Game) -> int | None:
    """When the server stops waiting for people, if it is waiting for any."""
    if game.status == "open":
        return None if game.cancelled else game.created_at + LONGEST_OPEN
    if game.turn is None or game.seats[game.turn].person is None:
        return None
    return deadline(game) or game.current_deal.turn_started_at + LONGEST_TURN


def check_clock(game: Game, now: int) -> list[Event]:
    limit = timeout_at(game)
    if limit is None or now < limit:
        return []
    if game.turn is None:
        return [ended(game, "abandoned")]
    if game.variant.turn_seconds is None:
        return [PlayerResigned(game.turn)]
    if now - limit > OUTAGE_AFTER:
        return [ClockRestarted(game.turn)]
    return _time_out(game, game.turn)


def default_move(game: Game) -> Move:
    """What the server plays for a seat that does not: it passes, draws blind, sheds points."""
    moves = legal_moves(game)
    for passive in (Pass(), DRAW_FROM_STOCK):
        if passive in moves:
            return passive
    discards = (move for move in moves if isinstance(move, Discard))
    return max(discards, key=lambda move: (move.card.points, move.card))


def _time_out(game: Game, seat: int) -> list[Event]:
    events: list[Event] = [TurnTimedOut(seat)]
    game = evolve(game, events[0])
    while game.turn == seat:
        played = play(game, Play(seat, default_move(game)))
        game = after(game, played)
        events += played
    if game.seats[seat].turns_missed >= MISSED_TURNS_TO_RESIGN:
        events.append(PlayerResigned(seat))
    return events
