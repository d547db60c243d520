"""Why one move is better than another, in a player's words.

The same facts are worked out for both moves, from what their seat could see. Each fact that
favours the better move has a weight, and the weightiest is the reason. If there is none, the call
is close. Nothing here knows a variant: facts come from its rules, its guide and what moves do.
"""

from .draws import why_draw
from .plays import prompted_instead, why_play

__all__ = ["prompted_instead", "why_draw", "why_play"]
