"""How a variant declares its rules, so that they can be checked, listed and documented."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..refusal import invalid, quoted


@dataclass(frozen=True)
class Option:
    type: Literal["integer", "boolean", "choice"]
    default: Any
    description: str
    minimum: int = 0
    maximum: int = 0
    choices: tuple[str, ...] = ()
    nullable: bool = False
    title: str = ""  # For people, where the rule's name is not enough.
    meanings: Mapping[str, str] = field(default_factory=dict)  # Of the choices.

    def checked(self, name: str, value: object) -> Any:
        """The value as it is logged, or a refusal. A choice may come in any letter case."""
        if self.type == "choice" and isinstance(value, str):
            value = value.strip().lower()
        if not self._allows(value):
            raise invalid(f"rules.{name}", f"Must be {self._allowed()}, not {quoted(value)}.")
        return value

    def _allows(self, value: object) -> bool:
        if value is None:
            return self.nullable
        if self.type == "integer":
            return type(value) is int and self.minimum <= value <= self.maximum
        return type(value) is bool if self.type == "boolean" else value in self.choices

    def _allowed(self) -> str:
        if self.type == "integer":
            return f"a whole number from {self.minimum} to {self.maximum}"
        return "true or false" if self.type == "boolean" else f"one of {', '.join(self.choices)}"


def number(default: int | None, minimum: int, maximum: int, description: str, **more: Any) -> Any:
    """A house rule that is a whole number."""
    return _field(Option("integer", default, description, minimum, maximum, **more))


def switch(description: str, *, default: bool = False, **more: Any) -> Any:
    """A house rule that is on or off."""
    return _field(Option("boolean", default, description, **more))


def choice(choices: Iterable[str], description: str, **more: Any) -> Any:
    """One of several words, the first by default. A dict also gives the meaning of each."""
    words, meanings = tuple(choices), choices if isinstance(choices, dict) else {}
    return _field(Option("choice", words[0], description, choices=words, meanings=meanings, **more))


def _field(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})
