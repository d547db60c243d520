"""All that a review knows about each variant: an `Expert` for each way in which the bot plays."""

from ...bots import BOTS, Choose
from ...bots.expert import play_gin, play_rummy
from ...bots.general import play
from ...game import Variant
from .base import Expert
from .general import GeneralExpert
from .gin import GinExpert
from .rummy import RummyExpert

__all__ = ["Expert", "expert_for"]

_EXPERTS: dict[Choose, type[Expert]] = {
    play_gin: GinExpert,
    play_rummy: RummyExpert,
    play: GeneralExpert,
}
_BOT = BOTS["expert"]


def expert_for(variant: Variant) -> type[Expert]:
    return _EXPERTS[_BOT.way_to_play(variant.name)]
