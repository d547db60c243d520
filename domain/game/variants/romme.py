"""Rommé: the first melds have to reach a total, and what is left in a hand counts against it."""

from dataclasses import dataclass
from functools import cached_property

from .. import turn
from ..cards import ACE, JOKER, Card, Cards, fresh_pack, spell, with_card, without
from ..events import DealEnded, Event
from ..melds import Ace, MeldRules, swapped
from ..moves import LayMeld, Move, SwapJoker
from ..state import Deal, Game
from . import lessons
from .melding import MeldingVariant, plays, who_went_out
from .options import choice, number, switch
from .romme_opening import Opening, first_melds, opening_value
from .rummy import ACES
from .score import NO_SCORE, Score, ScoreLine, doubled


@dataclass(frozen=True)
class Romme(MeldingVariant):
    name = "romme"
    title = "Rommé"
    seat_counts = range(2, 7)
    wins = "lowest"
    features = ("meld", "swap_joker", "new_stock")
    how_to_play = lessons.ROMME

    target_score: int | None = number(
        200, 1, 10_000, "Once somebody has this score, the lowest total wins.", nullable=True
    )
    jokers: int = number(6, 0, 6, "Wild cards added to the two packs. Each counts 20 in a hand.")
    ace: Ace = choice(ACES, "Where an ace goes in a run.")
    first_meld: int = number(40, 0, 100, "What your first melds have to total, all in one turn.")
    rummy_bonus: bool = switch(
        "The others add double if the winner went out with a whole hand in one turn.", default=True
    )

    @cached_property
    def meld_rules(self) -> MeldRules:
        return MeldRules(self.ace, distinct_suits=True, mostly_natural=True)

    @property
    def usual_margin(self) -> int:
        return 85

    def pack(self, seats: int) -> Cards:
        return fresh_pack(2, self.jokers)

    def hand_size(self, seats: int) -> int:
        return 13

    def value(self, card: Card, deal: Deal) -> int:
        return 20 if card.is_joker else 11 if card.rank == ACE else card.points

    def duty(self, deal: Deal) -> str | None:
        if deal.claimed:
            return "Meld or lay off the joker that you took."
        if deal.melded and (missing := self._missing(deal)):
            return f"Your first melds have to total {self.first_meld}. Meld {missing} more."
        return None

    def score(self, deal: Deal, ending: DealEnded) -> Score:
        if (winner := who_went_out(ending)) is None:
            return NO_SCORE
        losers = {seat: self._lines(hand, deal) for seat, hand in enumerate(ending.hands) if hand}
        return Score(winner, losers)

    def terms(self, deal: Deal) -> list[str]:
        applies = self.first_meld and not deal.ending and len(deal.opened) < len(deal.playing)
        return [f"First melds have to total {self.first_meld}."] if applies else []

    def prompt(self, deal: Deal) -> str:
        missing = self._missing(deal) if deal.phase == "play" and not deal.melded else 0
        if melds := first_melds(deal.hand, self.meld_rules, missing):
            named = ", and then ".join(spell(card.in_hand for card in meld) for meld in melds)
            total = sum(map(opening_value, melds))
            return f"You can meld {named}, for {total} in your first melds. Or just discard."
        return super().prompt(deal)

    def _lines(self, hand: Cards, deal: Deal) -> list[ScoreLine]:
        lines = [ScoreLine("left in hand", self.count(hand, deal))]
        if self.rummy_bonus and not deal.opened_earlier:
            return doubled(lines, "the winner's going out in one turn")
        return lines

    def _missing(self, deal: Deal) -> int:
        """The points by which the first melds of the seat in turn are still short."""
        if deal.opened_earlier:
            return 0
        laid = [each.cards for each in deal.placements if each.seat == deal.turn]
        return max(self.first_meld - sum(opening_value(cards) for cards in laid if cards[1:]), 0)

    def _draw_from_empty_stock(self, game: Game) -> list[Event]:
        return turn.draw_from_new_stock(game, reshuffle=True)

    def _goes_out_by_discarding(self) -> bool:
        return True

    def _why_no_adding(self, deal: Deal) -> str | None:
        if self._missing(deal):
            return f"First lay melds of your own that total {self.first_meld}."
        return None if deal.turn in deal.opened else "Lay a meld of your own first."

    def _dutiful(self, deal: Deal, moves: list[Move]) -> list[Move]:
        if missing := self._missing(deal):
            opening = Opening(deal.hand, self.meld_rules)
            return [
                m for m in moves if isinstance(m, LayMeld) and opening.reaches(missing, m.cards)
            ]
        moves = super()._dutiful(deal, moves)
        return [m for m in moves if not isinstance(m, SwapJoker) or self._can_use_joker(deal, m)]

    def _can_use_joker(self, deal: Deal, swap: SwapJoker) -> bool:
        hand, table = with_card(without(deal.hand, swap.card), JOKER), [m.cards for m in deal.melds]
        table[swap.meld] = swapped(table[swap.meld], swap.card)
        return self._can_lay_off(JOKER, hand, table) or any(
            len(meld) < len(hand) and plays(LayMeld(meld), JOKER) for meld in self._melds_in(hand)
        )

    def _why_not_dutiful(self, deal: Deal, move: Move) -> str:
        if (missing := self._missing(deal)) and isinstance(move, LayMeld):
            most = self.first_meld - missing + Opening(deal.hand, self.meld_rules).most(move.cards)
            return (
                f"First melds have to total {self.first_meld}. With that one, yours reach {most}."
            )
        return self.duty(deal) or "You would have to meld or lay off the joker at once, and cannot."

    def _why_only_a_discard(self, deal: Deal) -> str:
        if self._missing(deal):
            most = Opening(deal.hand, self.meld_rules).most()
            have = f"yours reach {most}" if most else "you have none"
            return f"First melds have to total {self.first_meld}, and {have}. Discard a card."
        return super()._why_only_a_discard(deal)
