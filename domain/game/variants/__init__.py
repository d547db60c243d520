"""The variants that can be played."""

from collections.abc import Mapping
from typing import Any

from ..refusal import invalid, quoted
from .base import Variant
from .gin import Gin
from .indian import Indian
from .registry import Registry, UnknownVariant
from .romme import Romme
from .rummy import Rummy
from .rummy500 import Rummy500

__all__ = [
    "VARIANTS",
    "Gin",
    "Indian",
    "Romme",
    "Rummy",
    "Rummy500",
    "UnknownVariant",
    "Variant",
    "variant_named",
]

VARIANTS = Registry([Rummy, Gin, Rummy500, Romme, Indian])


def variant_named(name: str, rules: Mapping[str, Any] | None = None) -> Variant:
    if name not in VARIANTS:
        raise invalid("variant", f"{quoted(name)} is not one of {', '.join(VARIANTS)}.")
    if not isinstance(rules, Mapping | None):
        raise invalid("rules", f"Must be rule names with their values, not {quoted(rules)}.")
    return VARIANTS[name].with_rules(rules or {})
