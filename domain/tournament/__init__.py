"""Tournaments: `decide` turns a command into events, and `evolve` turns events into state.

As in a game, nothing here does I/O, reads a clock or draws a random number.
"""

from .decide import decide
from .entering import create
from .evolve import replay
from .state import Tournament
from .views import event_view, summary_view, tournament_view

__all__ = [
    "Tournament",
    "create",
    "decide",
    "event_view",
    "replay",
    "summary_view",
    "tournament_view",
]
