"""The expert's move in Basic Rummy: the first step of the best plan for the rest of the turn."""

from collections.abc import Iterator

from ...game import Json
from ...game.cards import JOKER, Card, Cards, parse_card, with_card
from ...game.moves import DRAW_FROM_STOCK, TAKE_DISCARD
from .. import greedy
from .masks import RUN_STARTS, THOROUGH, each
from .memory import Memory, bit, card_at, cards_named, face, openings_of
from .network import network_for
from .rummy_features import HouseRules, Position, before_drawing, observe, stuck
from .rummy_plan import Turn, best_turn, wants_top
from .stand_ins import position_of


def play_rummy(game: Json, events: list[Json]) -> Json:
    kinds = {move["type"] for move in game["legal_moves"]}
    if "swap_joker" in kinds or len(game["legal_moves"]) == 1:
        return greedy.play_rummy(game, events)
    seat = _Seat(Memory(game, events))
    if "draw" in kinds:
        return (TAKE_DISCARD if seat.wants_top() else DRAW_FROM_STOCK).body()
    # Plans treat a joker or a duplicate as a natural card, so the step may not be legal.
    step = next(seat.first_steps(seat.plan(may_meld="meld" in kinds)), None)
    return dict(step) if step else greedy.play_rummy(game, events)


class _Seat:
    """One seat's position, as masks."""

    def __init__(self, memory: Memory) -> None:
        rules = memory.game["rules"]
        self.memory, self.stock = memory, memory.stock()
        self.network = network_for("two_player" if len(memory.seats) == 2 else "multiplayer")
        self.house_rules = HouseRules(
            RUN_STARTS[rules["ace"]], *(rules[name] for name in HouseRules._fields[1:])
        )
        self.observation = observe(
            self.house_rules, memory.opponents, self.stock, self.network.clues
        )
        self.plain_pack = rules["decks"] == 1 and rules["jokers"] == 0
        self.position, self.real = self._position_of(memory.hand)

    def wants_top(self) -> bool:
        memory = self.memory
        top = parse_card(memory.deal["discard"][-1])
        may_swap = self.position.opened or not self.house_rules.meld_before_lay_off
        frees_a_joker = any(top in memory.meld_rules.replacements(meld) for meld in memory.melds)
        if top is JOKER or (may_swap and frees_a_joker):
            return True
        # The network cannot see that a joker or a duplicate would meld with the card.
        if not self.plain_pack and self._melds_with(top, may_add=may_swap):
            return True
        observations = (
            self.observation,
            before_drawing(self.observation, self.stock, len(memory.seats)),
        )
        return wants_top(self.network, observations, self.position, bit(top), memory.own.shed)

    def plan(self, may_meld: bool) -> Turn:
        taken = self.memory.barred()
        kept = (one for one, card in self.real.items() if card is JOKER or bit(card) & taken)
        barred = taken | sum(kept)
        return best_turn(self.network, self.observation, self.position, barred, may_meld, THOROUGH)

    def first_steps(self, turn: Turn) -> Iterator[Json]:
        """The legal moves with which the turn can begin."""
        kind = "meld" if turn.meld else "lay_off" if turn.laid_off else "discard"
        moves = [move for move in self.memory.game["legal_moves"] if move["type"] == kind]
        if turn.meld:
            return (move for move in moves if self._are(cards_named(move["cards"]), turn.meld))
        if turn.laid_off:
            # On a run first, where the card makes room for the next.
            moves.sort(key=lambda move: self.memory.deal["melds"][move["meld"]]["kind"])
            return (move for move in moves if self._among(parse_card(move["card"]), turn.laid_off))
        return (move for move in moves if move["card"] == self._real(turn.discard).name)

    def _position_of(self, hand: Cards) -> tuple[Position, dict[int, Card]]:
        memory = self.memory
        openings = openings_of(memory.melds, memory.meld_rules)
        opened, distinct = memory.game["you"] in memory.opened, memory.meld_rules.distinct_suits
        return position_of(
            hand, openings, opened, self.house_rules, duplicates_make_sets=not distinct
        )

    def _melds_with(self, top: Card, may_add: bool) -> bool:
        def stuck_in(position: Position) -> int:
            return (
                stuck(position.hand, position.openings, self.house_rules.starts).bit_count()
                + position.duplicates.bit_count()
            )

        taken = self._position_of(with_card(self.memory.hand, top))[0]
        return stuck_in(taken) < stuck_in(self.position) + may_add

    def _are(self, meld: Cards, planned: int) -> bool:
        held = sorted(self._real(1 << card) for card in each(planned))
        same_cards = held == sorted(card.in_hand for card in meld)
        return same_cards and all(self._among(card, planned) for card in meld)

    def _among(self, card: Card, planned: int) -> bool:
        meant = planned & face(card) if card.is_joker else planned
        return any(self._real(1 << number) is card.in_hand for number in each(meant))

    def _real(self, one: int) -> Card:
        return self.real.get(one) or card_at(one)
