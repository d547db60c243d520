"""Why a move is the best, in a player's words. Each sentence says only what its seat could see.

A function that may give None looks for one kind of reason. The first one found is given.
"""

from .draws import why_draw
from .turns import why_line

__all__ = ["why_draw", "why_line"]
