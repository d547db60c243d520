"""The expert's move in Gin."""

from ...game import Json
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Knock, Pass
from ..objective import Race, race_of
from .gin_features import GinObservation, Stakes, observe, usual_in_gin
from .gin_hands import FittingHands
from .gin_knock import shown
from .gin_plan import Ending, draw_worths, endings
from .memory import Memory, card_at, mask
from .network import CERTAIN, network_for
from .standing import SURE, worth_at


def play_gin(game: Json, events: list[Json]) -> Json:
    return max(value_gin(game, events), key=lambda way: way[1])[0]


def value_gin(game: Json, events: list[Json]) -> list[tuple[Json, float]]:
    """For each way to play the rest of the turn, its first move and its worth."""
    memory = Memory(game, events)
    return gin_ways(memory, gin_observation(memory))


def gin_race(game: Json) -> Race:
    return race_of(game, usual_in_gin(_stakes(game)))


def gin_observation(memory: Memory) -> GinObservation:
    return observe(
        _stakes(memory.game),
        memory.standing(gin_race(memory.game), 1 + memory.deal["doubled"]),
        mask(memory.hand) | memory.top(),
        memory.opponents,
        memory.stock(),
        memory.turns_left(),
        network_for("gin").clues,
    )


def gin_ways(memory: Memory, observation: GinObservation) -> list[tuple[Json, float]]:
    network, phase, hand = network_for("gin"), memory.deal["phase"], mask(memory.hand)
    if phase == "play":
        ways = endings(network, observation, hand, memory.barred())
        return [
            ((Knock if ending.knock else Discard)(card_at(ending.discard)).body(), ending.worth)
            for ending in with_knocks_played_out(observation, hand, ways)
        ]
    moves = (Pass() if phase == "upcard" else DRAW_FROM_STOCK).body(), TAKE_DISCARD.body()
    worths = draw_worths(network, observation, hand, memory.top(), memory.own.shed)
    draws = zip(moves, worths, strict=True)
    return [(move, worth) for move, worth in draws if move in memory.game["legal_moves"]]


def with_knocks_played_out(
    observation: GinObservation, hand: int, ways: list[Ending]
) -> list[Ending]:
    """Each against the same hands. Of equals, a knock comes first, and the least deadwood."""
    knocks = [way for way in ways if way.knock and way.worth != CERTAIN]
    if not knocks:
        return ways
    hands, scale = FittingHands(network_for("gin"), observation, hand), observation.standing.scale

    def played_out(way: Ending) -> Ending:
        knock = shown(hand ^ way.discard)
        # Beating every hand that was dealt is not quite as good as a win that is proved.
        most = SURE if way.worth > SURE - 1 else SURE - 0.5
        worth = min(worth_at(scale, hands.chance_after(knock)), most)
        return way._replace(worth=worth + 1e-5 / knock.deadwood)

    return [played_out(way) if way in knocks else way for way in ways]


def _stakes(game: Json) -> Stakes:
    rules = game["rules"]
    return Stakes(game["deal"]["knock_limit"], rules["gin_bonus"], rules["undercut_bonus"])
