"""Variants by name: the built-in ones, and those that installed packages add."""

import inspect
import re
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import Field
from functools import cached_property
from typing import Any

from ...plain_text import printable
from ...user_error import UserError
from ..refusal import Refusal, quoted
from .base import Variant

GROUP = "rommi.variants"
NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")  # It stands in keys and in URLs as it is.
SEATS = range(2, 7)


class UnknownVariant(Refusal):
    """A game or a record needs a package that is not installed, or a later version of one."""

    def __init__(self, name: str, lacking_rule: str | None = None) -> None:
        what = f"Unknown variant {quoted(name)}"
        needs = "the package that has this variant"
        if lacking_rule:
            what += f" with the rule {quoted(lacking_rule)}"
            needs = "a version of its package that has this rule"
        super().__init__("unknown_variant", f"{what}: it needs {needs}.")
        self.name = name


class BrokenPackage(UserError):
    """An entry point gives no variant that can be used."""


class Registry(MutableMapping[str, type[Variant]]):
    """Packages are loaded when one is first needed, and not on import, since they import Rommi."""

    def __init__(self, built_in: Iterable[type[Variant]]) -> None:
        self.built_in = {variant.name: variant for variant in built_in}

    @cached_property
    def outside(self) -> dict[str, type[Variant]]:
        # Imported here, because it would slow down every program that plays a built-in game.
        from importlib.metadata import entry_points

        found, owners = {}, dict.fromkeys(self.built_in, "Rommi")
        for point in sorted(entry_points(group=GROUP), key=lambda each: each.name):
            package = point.dist.name if point.dist else point.module
            try:
                variant = point.load()
                flaw = _flaw_of(variant) or _clash(variant.name, owners)
            except Exception as error:
                flaw = f"cannot be loaded ({type(error).__name__}: {error})"
            if flaw:
                problem = f"The package {package} is broken: its variant {point.value} {flaw}."
                raise BrokenPackage(printable(f"{problem} Mend the package, or uninstall it."))
            found[variant.name], owners[variant.name] = variant, package
        return found

    def require(self, name: str, rules: Iterable[str]) -> type[Variant]:
        """The variant of a game that was played under rules with these names."""
        if name not in self:
            raise UnknownVariant(name)
        if lacking := set(rules) - self[name].options().keys():
            raise UnknownVariant(name, min(lacking))
        return self[name]

    def __getitem__(self, name: str) -> type[Variant]:
        return self._holder_of(name)[name]

    def __setitem__(self, name: str, variant: type[Variant]) -> None:
        self._holder_of(name)[name] = variant

    def __delitem__(self, name: str) -> None:
        del self._holder_of(name)[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.built_in, *self.outside])

    def __len__(self) -> int:
        return len(self.built_in) + len(self.outside)

    def _holder_of(self, name: str) -> dict[str, type[Variant]]:
        return self.built_in if name in self.built_in else self.outside


def _flaw_of(variant: Any) -> str | None:
    if not (isinstance(variant, type) and issubclass(variant, Variant)):
        return "is no subclass of Variant"
    unset = [each for each in ("name", "title", "seat_counts") if not hasattr(variant, each)]
    if inspect.isabstract(variant) or unset:
        return f"lacks {', '.join([*unset, *sorted(variant.__abstractmethods__)])}"
    if not (isinstance(variant.name, str) and NAME.fullmatch(variant.name)):
        return f"has the name {quoted(variant.name)}, not a-z and then up to 31 of a-z, 0-9 and _"
    counts = variant.seat_counts
    if not (isinstance(counts, range) and counts and set(counts) <= set(SEATS)):
        return f"has seat_counts that are no range within {SEATS}"
    if any(isinstance(each, Field) for each in vars(variant).values()):
        return "has rules, and lacks @dataclass(frozen=True)"
    if variant.options()["target_score"].default is None:
        return "has no default for target_score"
    return None


def _clash(name: str, owners: dict[str, str]) -> str | None:
    return f"takes the name {quoted(name)}, which {owners[name]} has" if name in owners else None
