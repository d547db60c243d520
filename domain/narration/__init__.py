"""A game as lines of text, showing only what one viewer saw."""

from .formatting import Formatter
from .narrator import narrate, narrate_from

__all__ = ["Formatter", "narrate", "narrate_from"]
