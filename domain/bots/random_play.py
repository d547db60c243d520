"""A random legal move, seeded by the position."""

from random import Random

from ..game import Json

_CARDS_IN_SIGHT = ("number", "hand", "stock", "discard")


def choose_at_random(game: Json, events: list[Json]) -> Json:
    # The number of events is in the seed so that a repeated position cannot cause a loop.
    position = [len(events), *(game["deal"][fact] for fact in _CARDS_IN_SIGHT)]
    return dict(Random(repr(position)).choice(game["legal_moves"]))
