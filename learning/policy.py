"""A trained policy as a bot, for the arena, a server or an environment's opponent."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, SupportsIndex

from rommi.domain.bots import Choose
from rommi.domain.game import Json

from .encoding import Encoding, Observation

Policy = Callable[[Observation], SupportsIndex]


def bot(
    policy: Policy, variant: str = "gin", seats: int = 2, rules: Mapping[str, Any] | None = None
) -> Choose:
    """A `choose(game, events)` for a policy that was trained at this kind of table."""
    return partial(_choose, policy, Encoding(variant, seats, rules))  # A closure cannot be pickled.


def _choose(policy: Policy, encoding: Encoding, game: Json, events: list[Json]) -> Json:
    return encoding.move(policy(encoding.observe(game, events))).body()
