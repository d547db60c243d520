"""The expert lists the ways to play a turn, and a tuned network says which leaves the best hand.

`memory`, `stand_ins`, `gin` and `rummy` translate between the API's views and masks. The other
modules keep to integers, floats, lists and named tuples, because tuning compiles them with numba.
A change to a feature or a clue needs new weights, from benchmarks/tune_expert.py.
"""

from .gin import play_gin
from .rummy import play_rummy

__all__ = ["play_gin", "play_rummy"]
