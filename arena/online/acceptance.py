"""Whose games a bot accepts, and with which clocks and rules."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any

from rommi.domain.game import VARIANTS, Json

# These say how long a game and a turn are, and do not change how a deal is played.
_LENGTHS = ("target_score", "deals", "turn_seconds")


@dataclass(frozen=True)
class Acceptance:
    creators: Set[str]  # Empty for anybody.
    min_clock: int | None
    max_clock: int | None
    rule_values: Mapping[str, list[Any]]
    standard_rules: bool

    def objection(self, game: Json) -> str | None:
        """Why the bot does not take a seat in this game, or None if it does."""
        if self.creators and game["creator"] not in self.creators:
            return f"player:{game['creator']} is not in --accept-from"
        clock = game["rules"]["turn_seconds"]
        if self.min_clock and clock and clock < self.min_clock:
            return f"its clock of {clock} s is under --min-clock"
        if self.max_clock and not (clock and clock <= self.max_clock):
            return f"its clock of {clock} s is over --max-clock" if clock else "it has no clock"
        for name, value in game["rules"].items():
            if not self._accepts(game["variant"], name, value):
                return f"it has the rule {name}={str(value).lower()}"
        return None

    def _accepts(self, variant: str, name: str, value: Any) -> bool:
        if name in self.rule_values:
            return value in self.rule_values[name]
        if not self.standard_rules or name in _LENGTHS:
            return True
        option = VARIANTS[variant].options().get(name) if variant in VARIANTS else None
        return option is not None and value == option.default
