"""The expert's move in Gin."""

from ...game import Json
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Knock, Pass
from .gin_features import Stakes, observe
from .gin_plan import best_ending, wants_top
from .masks import THOROUGH
from .memory import Memory, card_at, cards_named, mask
from .network import network_for

FAR_OFF = 100  # From further away than this, the target makes no difference to a deal.


def play_gin(game: Json, events: list[Json]) -> Json:
    memory, network, deal = Memory(game, events), network_for("gin"), game["deal"]
    hand, top = mask(memory.hand), mask(cards_named(deal["discard"][-1:]))
    observation = observe(
        _stakes(game), hand | top, memory.opponents, memory.stock(), network.clues
    )
    if deal["phase"] == "play":
        ending = best_ending(network, observation, hand, memory.barred(), THOROUGH)
        return (Knock if ending.knock else Discard)(card_at(ending.discard)).body()
    may_take = TAKE_DISCARD.body() in game["legal_moves"]
    if may_take and wants_top(network, observation, hand, top, memory.own.shed):
        return TAKE_DISCARD.body()
    return (Pass() if deal["phase"] == "upcard" else DRAW_FROM_STOCK).body()


def _stakes(game: Json) -> Stakes:
    rules, target = game["rules"], game["rules"]["target_score"]
    needs = [min(target - seat["score"], FAR_OFF) if target else FAR_OFF for seat in game["seats"]]
    bonuses = rules["gin_bonus"], rules["undercut_bonus"]
    return Stakes(game["deal"]["knock_limit"], *bonuses, needs[game["you"]], needs[1 - game["you"]])
