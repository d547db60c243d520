"""A game as lines of text, showing only what one viewer saw."""

from .narrator import narrate

__all__ = ["narrate"]
