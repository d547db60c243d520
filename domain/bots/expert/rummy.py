"""The expert's move in Basic Rummy: the first step of the best way to play the turn."""

from ...game import Json
from ...game.cards import NO_SUIT, cards_named, joker_for
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, LayOff, SwapJoker
from ..objective import Race, race_of
from .masks import RUN_STARTS
from .memory import Memory, bag_of, card_at, face
from .network import network_for
from .rummy_features import RummyObservation, before_drawing, observe, usual_in_rummy
from .rummy_hand import HouseRules
from .rummy_plan import ways_to_draw, ways_to_play
from .rummy_steps import DISCARD, FOURTH, MELD, PILE, STOCK, SWAP, Position, Step, meld_for


def play_rummy(game: Json, events: list[Json]) -> Json:
    if len(game["legal_moves"]) == 1:
        return dict(game["legal_moves"][0])
    return max(value_rummy(game, events), key=lambda way: way[1])[0]


def value_rummy(game: Json, events: list[Json]) -> list[tuple[Json, float]]:
    """For each way to play the rest of the turn, its first move and its worth."""
    memory = Memory(game, events)
    return rummy_ways(memory, rummy_observation(memory))


def rummy_kind(seats: int) -> str:
    """Which network plays at a table of this size."""
    return "two_player" if seats == 2 else "multiplayer"


def rummy_race(game: Json) -> Race:
    return race_of(game, usual_in_rummy(len(game["seats"])))


def rummy_observation(memory: Memory) -> RummyObservation:
    return observe(
        house_rules(memory.game["rules"]),
        memory.standing(rummy_race(memory.game)),
        memory.opponents,
        memory.stock(),
        memory.turns_left(),
        network_for(rummy_kind(len(memory.seats))).clues,
    )


def rummy_ways(memory: Memory, observation: RummyObservation) -> list[tuple[Json, float]]:
    game, network = memory.game, network_for(rummy_kind(len(memory.seats)))
    position = Position(bag_of(memory.hand), memory.openings, game["you"] in memory.opened)
    if game["deal"]["phase"] == "draw":
        drawing = before_drawing(observation, memory.stock(), len(memory.seats))
        ways = ways_to_draw(
            network, (drawing, observation), position, memory.top(), memory.own.shed
        )
        if game["rules"]["empty_stock"] == "block" and not game["deal"]["stock"]:
            ways[0] = ways[0]._replace(worth=observation.standing.blocked)
    else:
        may_meld = any(move["type"] == "meld" for move in game["legal_moves"])
        ways = ways_to_play(network, observation, position, memory.barred(), may_meld)
    return [(move_for(way.step, memory), way.worth) for way in ways]


def house_rules(rules: Json) -> HouseRules:
    return HouseRules(RUN_STARTS[rules["ace"]], *(rules[name] for name in HouseRules._fields[1:]))


def move_for(step: Step, memory: Memory) -> Json:
    if step.kind in (STOCK, PILE):
        return (DRAW_FROM_STOCK if step.kind == STOCK else TAKE_DISCARD).body()
    if step.kind == MELD:
        return next(dict(move) for move in memory.game["legal_moves"] if _lays(move, step))
    card = card_at(step.faces)
    if step.kind == DISCARD:
        return Discard(card).body()
    if step.cards.jokers:
        card = joker_for(card.rank, NO_SUIT if step.kind == FOURTH else card.suit)
    meld = meld_for(step, memory.openings_by_meld)
    return (SwapJoker if step.kind == SWAP else LayOff)(card, meld).body()


def _lays(move: Json, step: Step) -> bool:
    if move["type"] != "meld" or len(move["cards"]) != 3:
        return False
    cards = cards_named(move["cards"])
    return bag_of(cards) == step.cards and all(face(card) & ~step.faces == 0 for card in cards)
