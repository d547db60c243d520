"""All that a variant in another package imports. These names stay, wherever their code moves."""

from .game.cards import JOKER, Card, Cards, fresh_pack, points, without
from .game.deadwood import Arrangement, arrange
from .game.events import DealEnded, Declared, Event, Knocked, PlayerDropped, UpcardPassed
from .game.melds import MeldRules
from .game.moves import (
    DRAW_FROM_STOCK,
    TAKE_DISCARD,
    Declare,
    Discard,
    Draw,
    Drop,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    SwapJoker,
)
from .game.refusal import Refusal
from .game.state import Deal, Game, Seat
from .game.turn import (
    discard,
    draw,
    draw_from_new_stock,
    hands_after,
    legal_discards,
    require_held,
    require_phase,
)
from .game.variants import Gin, Indian, Romme, Rummy, Rummy500, Variant
from .game.variants.options import choice, number, switch
from .game.variants.score import NO_SCORE, Score, ScoreLine
from .game.variants.teaching import Example, Lesson, Note

__all__ = [
    "DRAW_FROM_STOCK",
    "JOKER",
    "NO_SCORE",
    "TAKE_DISCARD",
    "Arrangement",
    "Card",
    "Cards",
    "Deal",
    "DealEnded",
    "Declare",
    "Declared",
    "Discard",
    "Draw",
    "Drop",
    "Event",
    "Example",
    "Game",
    "Gin",
    "Indian",
    "Knock",
    "Knocked",
    "LayMeld",
    "LayOff",
    "Lesson",
    "MeldRules",
    "Move",
    "Note",
    "Pass",
    "PlayerDropped",
    "Refusal",
    "Romme",
    "Rummy",
    "Rummy500",
    "Score",
    "ScoreLine",
    "Seat",
    "SwapJoker",
    "UpcardPassed",
    "Variant",
    "arrange",
    "choice",
    "discard",
    "draw",
    "draw_from_new_stock",
    "fresh_pack",
    "hands_after",
    "legal_discards",
    "number",
    "points",
    "require_held",
    "require_phase",
    "switch",
    "without",
]
