"""All that a review asks of the `expert` bot, which is shown nothing but one seat's view."""

from collections.abc import Iterable
from functools import cached_property

from ..bots.expert import gin_features, rummy_features, value_gin, value_rummy
from ..bots.expert.masks import RUN_STARTS, outs, points
from ..bots.expert.memory import Memory, bag_of, bit, mask, openings_of
from ..bots.expert.network import CERTAIN, KEEP, KNOCK, evaluate, network_for
from ..bots.expert.openings import NO_OPENINGS
from ..bots.expert.outlook import Stock, expected_points, read_hands
from ..bots.expert.rummy import house_rules
from ..bots.expert.rummy_hand import cost, stuck
from ..bots.expert.rummy_steps import Position as Holding
from ..game import Game, Move, Variant, game_view, parse_move
from ..game.cards import CARDS, JOKER, Card, Cards
from ..game.deadwood import cards_of
from ..game.variants.gin import Gin
from ..game.variants.rummy import Rummy
from .position import Position

__all__ = ["CERTAIN", "UNIT", "Expert", "kind_of_table", "quality"]

UNIT = 25
"""A position worth 1 is as good as winning the deal with this many points."""


def kind_of_table(game: Game) -> str:
    """The expert has a network for each."""
    if isinstance(game.variant, Gin):
        return "gin"
    return "two_player" if len(game.seats) == 2 else "multiplayer"


class Expert:
    """The expert in the place of the seat in turn."""

    def __init__(self, position: Position) -> None:
        game, self._events = position
        self._view = game_view(game, game.turn, stand_in=True)
        self._is_gin = isinstance(game.variant, Gin)
        self._network = network_for(kind_of_table(game))

    def options(self) -> list[tuple[Move, float]]:
        """The moves that it weighs, with their worths. Those that need no weighing are CERTAIN."""
        ways = (value_gin if self._is_gin else value_rummy)(self._view, self._events)
        return [(parse_move(move), worth) for move, worth in ways]

    def worth_of_discard(self, game: Game, card: Card) -> float:
        """`game` is this position, or a later one in the same turn."""
        if self._is_gin:
            return self._gin_worths(card)[KEEP]
        deal = game.current_deal
        hand = list(deal.hand)
        hand.remove(card)
        table = openings_of(tuple(meld.cards for meld in deal.melds), self._memory.meld_rules)
        left = Holding(bag_of(hand), table, deal.turn in deal.opened)
        return evaluate(self._network, rummy_features.describe(self._rummy, left, bit(card)))[KEEP]

    def worth_of_knock(self, card: Card) -> float:
        return self._gin_worths(card)[KNOCK]

    def points_against(self) -> float:
        """What the others would probably be caught with, if the deal were won now."""
        opponents = self._memory.opponents
        if self._is_gin:  # Deadwood falls with each turn, whatever the cards.
            return 10 + 45 * 0.75 ** opponents[0].turns
        hands = read_hands(opponents, self._stock, self._starts, self._network.clues)
        jokers = sum(opponent.jokers for opponent in opponents)
        return expected_points(hands.any_opponent) + JOKER.points * jokers

    @property
    def held_by_next(self) -> Cards:
        """The cards that the next player is known to hold."""
        return cards_of(self._memory.opponents[0].known)

    @property
    def shed_by_next(self) -> Cards:
        return cards_of(self._memory.opponents[0].shed)

    @property
    def unseen(self) -> Cards:
        return cards_of(self._stock.unseen)

    @property
    def top_of_stock(self) -> Card | None:
        """It is known once the pile has been turned over."""
        stock = self._stock
        return CARDS[stock.then[0]] if stock.then and not stock.blind else None

    def outs(self, cards: Iterable[Card]) -> Cards:
        """The unseen cards that make a meld with two of these."""
        naturals = mask(card for card in cards if card is not JOKER)
        return cards_of(outs(naturals, self._starts) & self._stock.unseen)

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._view, self._events)

    @cached_property
    def _stock(self) -> Stock:
        return self._memory.stock()

    @property
    def _starts(self) -> int:
        return RUN_STARTS[self._memory.meld_rules.ace]

    @cached_property
    def _rummy(self) -> rummy_features.RummyObservation:
        memory, rules = self._memory, house_rules(self._view["rules"])
        standing, clues = memory.standing(), self._network.clues
        return rummy_features.observe(rules, standing, memory.opponents, self._stock, clues)

    @cached_property
    def _gin(self) -> gin_features.GinObservation:
        memory, rules, clues = self._memory, self._view["rules"], self._network.clues
        limit = self._view["deal"]["knock_limit"]
        stakes = gin_features.Stakes(limit, rules["gin_bonus"], rules["undercut_bonus"])
        return gin_features.observe(
            stakes, memory.standing(), mask(memory.hand), memory.opponents, self._stock, clues
        )

    def _gin_worths(self, card: Card) -> list[float]:
        kept = mask(self._memory.hand) ^ bit(card)
        return evaluate(self._network, gin_features.describe(self._gin, kept, bit(card)))


def quality(variant: Variant, hand: Iterable[Card]) -> int:
    """How good a dealt hand is: little is left out of melds, and many cards would meld that."""
    if isinstance(variant, Rummy):
        starts = RUN_STARTS[variant.ace]
        left = stuck(bag_of(hand), NO_OPENINGS, starts, variant.distinct_suits)
        return 6 * outs(left.cards, starts).bit_count() - cost(left)
    dead = gin_features.deadwood(mask(hand))
    return 2 * outs(dead, gin_features.STARTS).bit_count() - points(dead)
