"""A trained policy as a bot, for the arena, a server or an environment's opponent."""

from collections.abc import Callable, Mapping
from typing import Any, SupportsIndex

from rommi.domain.bots import Choose
from rommi.domain.game import Json

from .encoding import Encoding, Observation

Policy = Callable[[Observation], SupportsIndex]


def bot(
    policy: Policy, variant: str = "gin", seats: int = 2, rules: Mapping[str, Any] | None = None
) -> Choose:
    """A `choose(game, events)` for a policy that was trained at this kind of table."""
    trained = Encoding(variant, seats, rules)

    def choose(game: Json, events: list[Json]) -> Json:
        encoding = Encoding.of(game)
        if (encoding.moves, encoding.shapes) != (trained.moves, trained.shapes):
            raise ValueError(f"The policy is for {trained}, and cannot play {encoding}.")
        return encoding.move(policy(encoding.observe(game, events))).body()

    return choose
