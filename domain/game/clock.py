"""Time limits: turn clocks, silent seats and tables that never fill."""

from .commands import CheckClock, Play
from .events import ClockRestarted, Event, PlayerResigned, TurnTimedOut
from .evolve import after, evolve
from .fixtures import join_by
from .moves import DRAW_FROM_STOCK, Discard, Move, Pass
from .play import legal_moves, play
from .scoring import ended
from .state import DAY, MAX_TURN_MS, MISSED_TURNS_TO_RESIGN, SECOND, Game

MAX_OPEN_MS = DAY
# Matched seekers are waiting to play, so a game that one of them does not join lapses quickly.
MAX_OPEN_FOR_SEEKERS_MS = 60 * SECOND
MIN_AFTER_AN_OUTAGE = 60 * SECOND
LATE_ENOUGH_FOR_AN_OUTAGE = 10 * SECOND  # Under `rules_version` 1.


def deadline(game: Game) -> int | None:
    """When the turn clock runs out, if one is running."""
    return None if game.turn is None or game.variant.turn_seconds is None else _turn_ends_at(game)


def timeout_at(game: Game) -> int | None:
    """When the server acts for a person who has not, or None if it waits for nobody."""
    if game.status == "open":
        longest = MAX_OPEN_MS if game.created.creator else MAX_OPEN_FOR_SEEKERS_MS
        return None if game.called_off else join_by(game) or game.created_at + longest
    if game.turn is None or game.seats[game.turn].person is None:
        return None
    return _turn_ends_at(game)


def check_clock(game: Game, command: CheckClock) -> list[Event]:
    limit = timeout_at(game)
    if limit is None or command.now < limit:
        return []
    if game.turn is None:
        return [ended(game, "abandoned")]
    has_clock, late_by = game.variant.turn_seconds is not None, command.now - limit
    if game.created.rules_version == 1:
        # Version 1 restarts a clock only when the server is over ten seconds late. So after a
        # shorter outage the server does nothing until it is that late.
        if has_clock and late_by > LATE_ENOUGH_FOR_AN_OUTAGE:
            return [ClockRestarted(game.turn)]
        if has_clock and command.downtime:
            return []
    elif command.downtime:
        owed = max(command.downtime - late_by, MIN_AFTER_AN_OUTAGE)
        return [ClockRestarted(game.turn, min(owed, _time_for_a_turn(game)))]
    return _time_out(game, game.turn) if has_clock else [PlayerResigned(game.turn)]


def _time_for_a_turn(game: Game) -> int:
    seconds = game.variant.turn_seconds
    return MAX_TURN_MS if seconds is None else seconds * SECOND


def _turn_ends_at(game: Game) -> int:
    deal = game.current_deal
    return deal.turn_started_at + (deal.time_left or _time_for_a_turn(game))


def default_move(game: Game) -> Move:
    """The move for a seat that is out of time: pass, draw from the stock, meet a duty, discard."""
    moves, deal = legal_moves(game), game.current_deal
    for passive in (Pass(), DRAW_FROM_STOCK):
        if passive in moves:
            return passive
    if discards := [move for move in moves if isinstance(move, Discard)]:
        return max(discards, key=lambda move: (game.variant.value(move.card, deal), move.card))
    return min(moves, key=str)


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
