"""The game itself. Importing this package loads neither Flask nor Redis."""

from .game import Move, Refusal
from .table import Table

__all__ = ["Move", "Refusal", "Table"]
