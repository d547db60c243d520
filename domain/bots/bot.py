"""What a bot is: a function from what one seat sees to that seat's move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..game import VARIANTS, Json
from .random_play import choose_at_random

Choose = Callable[[Json, list[Json]], Json]


@dataclass(frozen=True)
class Bot:
    """A built-in bot, with ways to play some variants, by name, and a general way for the rest."""

    name: str
    description: str
    by_variant: Mapping[str, Choose]
    general: Choose = choose_at_random

    def choose(self, game: Json, events: list[Json]) -> Json:
        """The body of a legal move, given a seat's view and the events of the current deal."""
        if game["variant"] not in VARIANTS:  # The server has a package that is not installed here.
            return choose_at_random(game, events)
        return self.way_to_play(game["variant"])(game, events)

    def way_to_play(self, variant: str) -> Choose:
        return self.by_variant.get(variant, self.general)
