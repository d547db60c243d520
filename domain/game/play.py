"""Whose move it is, and resigning. What a move does is the variant's business."""

from .commands import Play, Submit
from .events import Event, PlayerResigned
from .evolve import after
from .moves import DRAW_FROM_STOCK, Move, Resign
from .refusal import Refusal, invalid
from .state import Game


def legal_moves(game: Game) -> list[Move]:
    """Every move of the seat in turn, but for resigning."""
    return [] if game.turn is None else game.variant.legal_moves(game.current_deal)


def play(game: Game, command: Play) -> list[Event]:
    if game.turn is None:
        raise _nobody_moves(game)
    if isinstance(command.move, Resign):
        if game.seats[command.seat].resigned:
            raise Refusal("wrong_phase", "You have resigned already.")
        return [PlayerResigned(command.seat)]
    if command.seat != game.turn:
        raise Refusal("not_your_turn", f"It is seat {game.turn}'s turn.")
    return game.variant.play(game, command.move)


def submit(game: Game, command: Submit) -> list[Event]:
    seat = game.seat_of(command.player_id)
    if seat is None:
        raise Refusal("not_seated", "You have no seat in this game.")
    # Whether the rest was refused would tell the player the hidden card for free.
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
    return play(game, Play(seat, move))


def _nobody_moves(game: Game) -> Refusal:
    if game.status == "active":
        return Refusal("wrong_phase", "The deal is over, and is being scored.")
    state = "has not started" if game.status == "open" else "is over"
    return Refusal("game_not_active", f"This game {state}.")
