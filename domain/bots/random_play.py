"""Any legal move, by a lot that the position draws."""

from random import Random

from ..game import Json

_CARDS_IN_SIGHT = ("number", "hand", "stock", "discard")


def choose_at_random(game: Json, events: list[Json]) -> Json:
    # With the number of events in the seed, cards that come round again do not start a loop.
    position = [len(events), *(game["deal"][fact] for fact in _CARDS_IN_SIGHT)]
    return dict(Random(repr(position)).choice(game["legal_moves"]))
