"""Basic Rummy and its house rules."""

from dataclasses import dataclass, replace
from functools import cached_property

from .. import turn
from ..cards import Cards, fresh_pack
from ..events import DealEnded, Event
from ..melds import Ace, MeldRules
from ..moves import DRAW_FROM_STOCK
from ..state import Deal, Game
from . import lessons
from .melding import MeldingVariant, who_went_out
from .options import choice, number, switch
from .score import NO_SCORE, Score, ScoreLine, doubled
from .teaching import Note

ACES = {
    "either": "An ace is low or high: A-2-3 and Q-K-A are runs, but K-A-2 is not.",
    "low": "An ace is low: A-2-3 is a run, but Q-K-A is not.",
    "around": "Runs may turn the corner: A-2-3, Q-K-A and K-A-2 all count.",
}


@dataclass(frozen=True)
class Rummy(MeldingVariant):
    name = "rummy"
    title = "Basic Rummy"
    seat_counts = range(2, 7)
    features = ("meld", "swap_joker", "new_stock")
    how_to_play = lessons.RUMMY

    decks: int = number(1, 1, 2, "Packs of 52 cards, shuffled together.", title="Packs")
    jokers: int = number(0, 0, 4, "Wild cards added to the pack. Each counts 15 in a hand.")
    ace: Ace = choice(ACES, "Where an ace goes in a run.")
    multiple_melds: bool = switch("You may lay down any number of melds in a turn, not just one.")
    meld_before_lay_off: bool = switch(
        "You may lay off or swap a joker only once you have laid a meld of your own.",
        title="Meld before laying off",
    )
    distinct_suits: bool = switch("A set cannot have the same suit twice.")
    final_discard: bool = switch("To go out, you have to discard your last card.")
    rummy_bonus: bool = switch("Going out with your whole hand in one turn scores double.")
    empty_stock: str = choice(
        {
            "turn_over": "When the stock is empty, the discard pile is turned over to replace it.",
            "reshuffle": "When the stock is empty, the discard pile is shuffled to replace it.",
            "block": "Drawing from the empty stock ends the deal, and nobody scores.",
        },
        "What drawing from the empty stock does.",
    )

    @cached_property
    def meld_rules(self) -> MeldRules:
        return MeldRules(self.ace, self.distinct_suits)

    def pack(self, seats: int) -> Cards:
        return fresh_pack(self.decks, self.jokers)

    def score(self, deal: Deal, ending: DealEnded) -> Score:
        if (winner := who_went_out(ending)) is None:
            return NO_SCORE
        left = [self.count(hand, deal) for hand in ending.hands if hand]
        lines = [ScoreLine(f"{' + '.join(map(str, left))} left in hand", sum(left))]
        if self.rummy_bonus and not deal.opened_earlier:
            lines = doubled(lines, "going out in one turn")
        return Score(winner, {winner: lines})

    def warning(self, deal: Deal) -> str | None:
        if self._draw_blocks(deal):
            return "The stock is empty. Drawing from it ends the deal, and nobody scores."
        return super().warning(deal)

    def notes(self, deal: Deal) -> list[Note]:
        if self._draw_blocks(deal):
            question = "The stock is empty. End the deal, with no score for anybody?"
            return [Note(DRAW_FROM_STOCK, "Ends the deal", question)]
        return super().notes(deal)

    def _draw_blocks(self, deal: Deal) -> bool:
        return deal.phase == "draw" and not deal.stock and self.empty_stock == "block"

    def _draw_from_empty_stock(self, game: Game) -> list[Event]:
        deal = game.current_deal
        if self._draw_blocks(deal):
            return [DealEnded(deal.number, "blocked", deal.hands)]
        return turn.draw_from_new_stock(game, reshuffle=self.empty_stock == "reshuffle")

    def _goes_out_by_discarding(self) -> bool:
        return self.final_discard

    def _may_meld(self, deal: Deal) -> bool:
        return self.multiple_melds or not deal.melded

    def _why_no_adding(self, deal: Deal) -> str | None:
        if self.meld_before_lay_off and all(meld.seat != deal.turn for meld in deal.melds):
            return "At this table, lay a meld of your own first."
        return None

    def _why_only_a_discard(self, deal: Deal) -> str:
        if replace(self, final_discard=False)._moves_to_the_table(deal):
            return "At this table your last card has to be discarded. Discard a card."
        if replace(self, meld_before_lay_off=False)._moves_to_the_table(deal):
            return "At this table you need a meld of your own before you lay off. Discard a card."
        if not self._may_meld(deal):
            return "You have laid this turn's meld. Discard a card to end your turn."
        return super()._why_only_a_discard(deal)
