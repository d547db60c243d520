"""The expert lists the ways to play a turn, and a trained network says which leaves the best hand.

`memory`, `gin` and `rummy` translate between the API's views and masks. They and `gin_hands` are
plain Python. The other modules keep to numbers, lists, named tuples and dataclasses, because
training compiles them with numba. A change to a feature or a clue needs new weights: see
docs/training.md.
"""

from .gin import play_gin, value_gin
from .rummy import play_rummy, value_rummy

__all__ = ["play_gin", "play_rummy", "value_gin", "value_rummy"]
