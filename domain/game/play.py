"""Whose move it is, and resigning. The variant decides what any other move does."""

from .commands import Play, Submit
from .events import Event, PlayerResigned
from .evolve import after
from .moves import DRAW_FROM_STOCK, Move, Resign
from .refusal import Refusal, invalid, not_seated
from .state import NOBODY_MOVES, Game


def legal_moves(game: Game) -> list[Move]:
    """Every move of the seat in turn, except resigning."""
    deal = game.deal
    return [] if deal is None or deal.phase in NOBODY_MOVES else game.variant.legal_moves(deal)


def play(game: Game, command: Play) -> list[Event]:
    return make_move(game, command.move, command.seat)


def make_move(game: Game, move: Move, seat: int | None = None) -> list[Event]:
    """What a move leads to, or a refusal. With no seat named, the seat in turn makes it."""
    deal = game.deal
    if deal is None or deal.phase in NOBODY_MOVES:
        raise _nobody_moves(game)
    if seat is None:
        seat = deal.turn
    if type(move) is Resign:
        if game.seats[seat].resigned:
            raise Refusal("wrong_phase", "You have resigned already.")
        if game.seats[seat].out_after:
            raise Refusal("wrong_phase", "You are out of the game already.")
        return [PlayerResigned(seat)]
    if seat != deal.turn:
        raise Refusal("not_your_turn", f"It is seat {deal.turn}'s turn.")
    return game.variant.play(game, move)


def submit(game: Game, command: Submit) -> list[Event]:
    seat = game.seat_of(command.player_id)
    if seat is None:
        raise not_seated()
    # Otherwise a refused batch would reveal the stock's top card without drawing it.
    if DRAW_FROM_STOCK in command.moves[:-1]:
        raise invalid("moves", "Nothing may follow a draw from the stock. Send that draw alone.")
    if command.expected_version not in (None, game.version):
        raise Refusal(
            "version_conflict",
            f"The game is at version {game.version}, not {command.expected_version}.",
            version=game.version,
        )
    events: list[Event] = []
    latest: list[Event] = []
    for index, move in enumerate(command.moves):
        game = after(game, latest)
        try:
            latest = _own_move(game, seat, move)
        except Refusal as refusal:
            refusal.facts["move"] = index
            raise
        events += latest
    return events


def _own_move(game: Game, seat: int, move: Move) -> list[Event]:
    if game.seats[seat].resigned and game.turn is not None and not isinstance(move, Resign):
        raise Refusal("not_your_turn", "You have resigned: a bot plays your seat.")
    return make_move(game, move, seat)


def _nobody_moves(game: Game) -> Refusal:
    if game.status == "active":
        return Refusal("wrong_phase", "The deal is over, and is being scored.")
    state = "has not started" if game.status == "open" else "is over"
    return Refusal("game_not_active", f"This game {state}.")
