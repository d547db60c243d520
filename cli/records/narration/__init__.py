"""A game told as coloured lines of text.

Everything here works from `event_view` and `game_view`, so it cannot show what a seat did not see.
"""

from .narrator import narrate

__all__ = ["narrate"]
