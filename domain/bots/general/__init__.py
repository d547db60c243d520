"""`expert` in any variant that has no network. It learns the rules from the variant alone."""

from ...game import Json, parse_move
from ..sight import sight_of
from .planner import Planner


def play(view: Json, events: list[Json]) -> Json:
    legal = [*map(parse_move, view["legal_moves"])]
    return (Planner(sight_of(view, events)).choose(legal) if legal[1:] else legal[0]).body()
