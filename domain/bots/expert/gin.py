"""The expert's move in Gin."""

from ...game import Json
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Knock, Pass
from .gin_features import Stakes, observe
from .gin_plan import draw_worths, endings
from .masks import THOROUGH
from .memory import Memory, card_at, cards_named, mask
from .network import network_for


def play_gin(game: Json, events: list[Json]) -> Json:
    return max(value_gin(game, events), key=lambda way: way[1])[0]


def value_gin(game: Json, events: list[Json], width: int = THOROUGH) -> list[tuple[Json, float]]:
    """For each way to play the rest of the turn, its first move and its worth."""
    memory, network, deal = Memory(game, events), network_for("gin"), game["deal"]
    hand, top = mask(memory.hand), mask(cards_named(deal["discard"][-1:]))
    stakes = Stakes(
        deal["knock_limit"], game["rules"]["gin_bonus"], game["rules"]["undercut_bonus"]
    )
    observation = observe(
        stakes, memory.standing(), hand | top, memory.opponents, memory.stock(), network.clues
    )
    if deal["phase"] == "play":
        return [
            ((Knock if ending.knock else Discard)(card_at(ending.discard)).body(), ending.worth)
            for ending in endings(network, observation, hand, memory.barred(), width)
        ]
    moves = (Pass() if deal["phase"] == "upcard" else DRAW_FROM_STOCK).body(), TAKE_DISCARD.body()
    ways = zip(moves, draw_worths(network, observation, hand, top, memory.own.shed), strict=True)
    return [(move, worth) for move, worth in ways if move in game["legal_moves"]]
