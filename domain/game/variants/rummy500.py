"""500 Rummy: the whole pile is there to be taken, and every card on the table scores."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from ..cards import ACE, Card, Cards, fresh_pack, spell, without
from ..events import DealEnded, Event, PileTaken
from ..melds import MeldRules, has_low_ace
from ..moves import DRAW_FROM_STOCK, Draw, Json, Move
from ..refusal import Refusal
from ..state import Deal, Game, Placement
from . import lessons
from .melding import MeldingVariant, who_went_out
from .options import number, switch
from .score import Score, ScoreLine
from .teaching import Note

# With jokers, a larger hand can hold tens of thousands of runs, which are too many to list.
MAX_HAND_WITH_ALL_RUNS_LISTED = 14


@dataclass(frozen=True)
class Rummy500(MeldingVariant):
    name = "rummy500"
    title = "500 Rummy"
    seat_counts = range(2, 7)
    features = ("deep_draw", "meld", "table_scores", "negative_totals")
    how_to_play = lessons.RUMMY_500

    target_score: int | None = number(
        500, 1, 10_000, "Once somebody has this score, the highest total wins.", nullable=True
    )
    jokers: int = number(0, 0, 4, "Wild cards added to the pack. Each counts 15.")
    final_discard: bool = switch("To go out, you have to discard your last card.")
    flat_values: bool = switch("Two to nine, and an ace at the low end of a run, count 5 each.")

    @cached_property
    def meld_rules(self) -> MeldRules:
        return MeldRules(distinct_suits=True)

    def pack(self, seats: int) -> Cards:
        return fresh_pack(1 if seats < 5 else 2, self.jokers)

    def hand_size(self, seats: int) -> int:
        return 13 if seats == 2 else 7

    def value(self, card: Card, deal: Deal) -> int:
        return 15 if card.is_joker or card.rank == ACE else self._face_value(card)

    def duty(self, deal: Deal) -> str | None:
        if deal.claimed is None:
            return None
        return f"Meld or lay off the {deal.claimed}, the deepest card you took."

    def legal_moves(self, deal: Deal) -> list[Move]:
        moves = super().legal_moves(deal)
        return [*moves, *self._deep_draws(deal)] if deal.phase == "draw" else moves

    def score(self, deal: Deal, ending: DealEnded) -> Score:
        lines: dict[int, list[ScoreLine]] = {seat: [] for seat in deal.playing}
        for placement in deal.placements:
            how = "melded" if len(placement.cards) > 1 else "laid off"
            label = f"{how} {spell(card.in_hand for card in placement.cards)}"
            lines[placement.seat].append(ScoreLine(label, self._earned(placement, deal)))
        for seat, hand in enumerate(ending.hands):
            if hand:
                lines[seat].append(ScoreLine("left in hand", -self.count(hand, deal)))
        return Score(who_went_out(ending), lines)

    def deal_facts(self, deal: Deal, hand: Cards | None) -> Json:
        points = [0] * len(deal.hands)
        for placement in deal.placements:
            points[placement.seat] += self._earned(placement, deal)
        return {"table_points": points}

    def prompt(self, deal: Deal) -> str:
        prompt = super().prompt(deal)
        if deal.phase == "draw" and (draws := self._deep_draws(deal)):
            deepest = deal.discard[-draws[0].count]
            reach = (
                f"the {deepest}" if len(draws) == 1 else f"a deeper card, such as the {deepest},"
            )
            return f"Draw a card, or take the pile down to {reach} and play that one next."
        return prompt

    def warning(self, deal: Deal) -> str | None:
        if deal.phase == "draw" and not deal.stock:
            return "The stock is empty. Drawing from it ends the deal, which is then scored."
        if self.is_last_turn(deal):
            return "This is the last turn of the deal, which is then scored."
        return None

    def notes(self, deal: Deal) -> list[Note]:
        if deal.phase != "draw":
            return []
        notes = [
            Note(draw, f"Play the {deal.discard[-draw.count]} next")
            for draw in self._deep_draws(deal)
        ]
        if not deal.stock:
            question = "The stock is empty. End the deal, and score it as it stands?"
            notes.append(Note(DRAW_FROM_STOCK, "Ends the deal", question))
        return notes

    def _face_value(self, card: Card) -> int:
        return 5 if self.flat_values and card.rank < 10 else card.points

    def _earned(self, placement: Placement, deal: Deal) -> int:
        _, cards, meld = placement
        low_ace = meld[0] if has_low_ace(meld) and not meld[0].is_joker else None
        return sum(
            self._face_value(card) if card is low_ace else self.value(card, deal) for card in cards
        )

    def _draw_from_empty_stock(self, game: Game) -> list[Event]:
        return [DealEnded(game.current_deal.number, "stock_empty", game.current_deal.hands)]

    def _goes_out_by_discarding(self) -> bool:
        return self.final_discard

    def _melds_in(self, hand: Cards) -> list[Cards]:
        return self.meld_rules.melds_in(hand, thrifty=len(hand) > MAX_HAND_WITH_ALL_RUNS_LISTED)

    def _draw(self, game: Game, move: Draw) -> list[Event]:
        deal = game.current_deal
        if move.count == 1 or deal.phase != "draw":
            return super()._draw(game, move)
        if move.count > len(deal.discard):
            raise Refusal("pile_too_small", f"The pile has only {len(deal.discard)} to take.")
        deepest, *above = deal.discard[-move.count :]
        if not self._can_take(deal, move.count):
            why = f"You would have to meld or lay off the {deepest} at once, and you cannot."
            raise Refusal("duty", why)
        return [PileTaken(deal.turn, "discard", deepest, tuple(above))]

    def _deep_draws(self, deal: Deal) -> list[Draw]:
        counts = range(2, len(deal.discard) + 1)
        return [Draw("discard", count) for count in counts if self._can_take(deal, count)]

    def _can_take(self, deal: Deal, count: int) -> bool:
        deepest, hand = deal.discard[-count], deal.hand + deal.discard[-count:]
        if self._can_lay_off(deepest, hand, (meld.cards for meld in deal.melds)):
            return True
        # Any meld with this card has three cards in it that are a meld too.
        partners = [card for card in without(hand, deepest) if _may_meet(card, deepest)]
        threes = ((deepest, *pair) for pair in combinations(partners, 2))
        return self._may_part_with(hand, 3) and any(map(self.meld_rules.readings, threes))


def _may_meet(card: Card, other: Card) -> bool:
    """Whether two cards could be in one meld of three."""
    if card.is_joker or other.is_joker:
        return True
    apart = (card.rank - other.rank) % 13
    return apart in (1, 2, 11, 12) if card.suit == other.suit else apart == 0
