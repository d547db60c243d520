"""Whose games a bot accepts, and with which clocks and rules."""

import json
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import click

from rommi.cli.terminal.plain_text import printable
from rommi.domain.game import VARIANTS, Json, Refusal
from rommi.domain.game.refusal import quoted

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


def parse_rule_values(texts: Iterable[str]) -> dict[str, list[Any]]:
    """The values of each rule, from texts such as `jokers=0,2`."""
    options = {name: each for kind in VARIANTS.values() for name, each in kind.options().items()}
    accepted: dict[str, list[Any]] = {}
    for text in texts:
        name, equals, values = text.lower().partition("=")
        name = name.strip().replace("-", "_")
        if not equals or name not in options:
            problem = f"{quoted(text)} is not RULE=VALUES, as in jokers=0,2."
            raise click.BadParameter(f"{problem} The rules are {', '.join(options)}.")
        for value in map(_value, values.split(",")):
            try:
                options[name].checked(name, value)
            except Refusal as refusal:
                raise click.BadParameter(printable(refusal.detail)) from None
            accepted.setdefault(name, []).append(value)
    return accepted


def _value(text: str) -> Any:
    try:
        return json.loads(text.replace("none", "null"))
    except ValueError:
        return text.strip()
