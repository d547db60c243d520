"""What a bot is: a function from what one seat sees to that seat's move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..game import Json
from .random_play import choose_at_random

Choose = Callable[[Json, list[Json]], Json]


@dataclass(frozen=True)
class Bot:
    """A built-in bot, with a way to play for each variant that it knows."""

    name: str
    description: str
    by_variant: Mapping[str, Choose]

    def choose(self, game: Json, events: list[Json]) -> Json:
        """The body of a legal move, given a seat's view and the events of the current deal."""
        return self.by_variant.get(game["variant"], choose_at_random)(game, events)
