"""All that a review knows about each variant. A new variant needs an `Expert`, and a line here."""

from ...game import Variant
from .base import Expert
from .gin import GinExpert
from .rummy import RummyExpert

__all__ = ["EXPERTS", "Expert", "expert_for"]

EXPERTS: dict[str, type[Expert]] = {"gin": GinExpert, "rummy": RummyExpert}


def expert_for(variant: Variant) -> type[Expert]:
    return EXPERTS[variant.name]
