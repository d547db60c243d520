"""The rules: `decide` turns a command into events, and `evolve` turns events into state.

Nothing in this package does I/O, reads a clock or draws a random number.
"""

from .decide import decide
from .event_view import event_view
from .evolve import after, begin, evolve, replay
from .game_view import Viewer, game_view
from .move_parser import parse_move
from .moves import Json, Move
from .play import legal_moves
from .refusal import Refusal
from .seating import create
from .state import Game
from .variants import VARIANTS, Variant, variant_named

__all__ = [
    "VARIANTS",
    "Game",
    "Json",
    "Move",
    "Refusal",
    "Variant",
    "Viewer",
    "after",
    "begin",
    "create",
    "decide",
    "event_view",
    "evolve",
    "game_view",
    "legal_moves",
    "parse_move",
    "replay",
    "variant_named",
]
