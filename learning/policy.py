"""A trained policy as a bot, for the arena, a server or an environment's opponent."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, SupportsIndex

from rommi.domain.bots import Choose
from rommi.domain.game import Json, parse_move

from .actions import JokerFor
from .encoding import Encoding, Observation, Steps

Policy = Callable[[Observation], SupportsIndex]


def bot(
    policy: Policy, variant: str = "gin", seats: int = 2, rules: Mapping[str, Any] | None = None
) -> Choose:
    """A `choose(game, events)` for a policy that was trained at this kind of table."""
    return partial(_choose, policy, Encoding(variant, seats, rules))  # A closure cannot be pickled.


def _choose(policy: Policy, encoding: Encoding, game: Json, events: list[Json]) -> Json:
    begun: Steps = ()
    while True:
        step = encoding.move(policy(encoding.observe(game, events, begun)))
        if not begun and type(step) is not JokerFor:
            return step.body()
        begun += (encoding.action(step),)
        if move := encoding.completed(begun, map(parse_move, game["legal_moves"])):
            return move.body()
