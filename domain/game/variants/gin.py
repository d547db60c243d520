"""Gin Rummy."""

from dataclasses import dataclass
from functools import cached_property

from .. import turn
from ..cards import ACE, SPADES, Card, Cards, names, spell, without
from ..deadwood import BITS, Arrangement, arrange, defend, least_deadwood, mask_of
from ..events import DealEnded, Event, Knocked, UpcardPassed
from ..melds import MeldRules
from ..moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, Json, Knock, LayMeld, Move, Pass
from ..refusal import Refusal
from ..state import Deal, Game, Seat
from . import lessons
from .base import Variant
from .options import number, switch
from .score import NO_SCORE, Score, ScoreLine, doubled
from .teaching import Note

MELD_RULES = MeldRules(ace="low")
DEAD_STOCK = 2


@dataclass(frozen=True)
class Gin(Variant):
    name = "gin"
    title = "Gin Rummy"
    seat_counts = range(2, 3)
    first_phase = "upcard"
    features = ("knock", "pass")
    how_to_play = lessons.GIN

    knock_limit: int = number(10, 0, 100, "The most deadwood with which you may knock.")
    gin_bonus: int = number(25, 0, 1000, "Extra points for a knock with no deadwood.")
    undercut_bonus: int = number(
        25, 0, 1000, "Extra points if the knocker's deadwood is not the lower."
    )
    game_bonus: int = number(0, 0, 1000, "Points that the winner adds at the end.")
    box_bonus: int = number(0, 0, 1000, "Points for each deal won, added at the end.")
    oklahoma: bool = switch(
        "The first upcard's points are the knock limit; an ace allows only gin."
    )
    spades_double: bool = switch("A deal whose first upcard is a spade scores double.")

    @cached_property
    def meld_rules(self) -> MeldRules:
        return MELD_RULES

    def limit(self, deal: Deal) -> int:
        if not self.oklahoma:
            return self.knock_limit
        return 0 if deal.upcard.rank == ACE else deal.upcard.points

    def is_doubled(self, deal: Deal) -> bool:
        return self.spades_double and deal.upcard.suit == SPADES

    def legal_moves(self, deal: Deal) -> list[Move]:
        if deal.phase == "draw":
            return [DRAW_FROM_STOCK] if _upcard_declined(deal) else [DRAW_FROM_STOCK, TAKE_DISCARD]
        if deal.phase == "upcard":
            return [TAKE_DISCARD, Pass()]
        cards, limit = turn.discardable(deal), self.limit(deal)
        hand = mask_of(deal.hands[deal.turn])
        if least_deadwood(hand) - 10 > limit:  # No discard sheds more than ten points.
            return turn.discards_of(cards)
        return turn.discards_of(cards) + _knocks(cards, hand, limit)

    def play(self, game: Game, move: Move) -> list[Event]:
        deal = game.current_deal
        if isinstance(move, Draw):
            return _draw(deal, move)
        if isinstance(move, Discard):
            return self._discard(deal, move)
        if isinstance(move, Knock):
            return self._knock(deal, move)
        if isinstance(move, Pass):
            turn.require_phase(deal, "upcard")
            return [UpcardPassed(deal.turn)]
        if isinstance(move, LayMeld):
            raise Refusal("wrong_phase", "In Gin, your melds stay in your hand until you knock.")
        raise self.unknown(move)

    def count(self, hand: Cards, deal: Deal) -> int:
        return least_deadwood(mask_of(hand))

    def score(self, deal: Deal, ending: DealEnded) -> Score:
        if ending.reason == "blocked":
            return NO_SCORE
        winner = 1 - deal.turn if ending.reason == "undercut" else deal.turn
        own, other = (ending.arrangements[seat].deadwood for seat in (winner, 1 - winner))
        lines = [ScoreLine(f"deadwood {other} - {own}", other - own)]
        if ending.reason != "knock":
            bonus = self.gin_bonus if ending.reason == "gin" else self.undercut_bonus
            lines.append(ScoreLine(f"{ending.reason} bonus", bonus))
        if self.is_doubled(deal):
            lines = doubled(lines, "a spade upcard")
        return Score(winner, {winner: lines})

    def bonus_lines(self, seat: Seat, won: bool) -> list[ScoreLine]:
        boxes = f"box bonus {seat.deals_won} × {self.box_bonus}"
        return [
            ScoreLine("game bonus", self.game_bonus if won else 0),
            ScoreLine(boxes, seat.deals_won * self.box_bonus),
        ]

    def deal_facts(self, deal: Deal, hand: Cards | None) -> Json:
        best = None if hand is None else arrange(hand)
        return {
            "knock_limit": self.limit(deal),
            "doubled": self.is_doubled(deal),
            "best_melds": best and [names(meld) for meld in best.melds],
            "deadwood": best and best.deadwood,
        }

    def terms(self, deal: Deal) -> list[str]:
        double = ["This deal scores double."] if self.is_doubled(deal) else []
        return [f"The knock limit is {self.limit(deal)}.", *double]

    def prompt(self, deal: Deal) -> str:
        if deal.phase == "upcard":
            return f"Take the upcard, the {deal.upcard}, or pass."
        if deal.phase == "draw":
            declined = _upcard_declined(deal)
            return (
                "You both passed the upcard. Draw from the stock."
                if declined
                else super().prompt(deal)
            )
        left, limit = _deadwood_by_discard(deal), self.limit(deal)
        best = min(left, key=left.__getitem__)
        if (least := left[best]) == 0:
            return f"Gin! Knock with the {best}, and all your cards are in melds."
        if least <= limit:
            return f"Knock with the {best}, which leaves {least} in deadwood, or just discard."
        needed = f"{limit} or less" if limit else "none"
        return f"Discard a card. At best you keep {least} in deadwood, and a knock needs {needed}."

    def warning(self, deal: Deal) -> str | None:
        if deal.phase == "play" and len(deal.stock) <= DEAD_STOCK:
            return "The stock is down to two cards. Unless you knock now, nobody scores."
        return super().warning(deal)

    def notes(self, deal: Deal) -> list[Note]:
        if deal.phase != "play":
            return []
        left, limit = _deadwood_by_discard(deal), self.limit(deal)
        question = None
        if min(left.values()) == 0:
            question = "You have gin. Discard without knocking, and pass it up?"
        elif min(left.values()) <= limit and self._discard_blocks(deal):
            question = "You can knock. Discard instead, and end the deal with no score?"
        notes = []
        for card, deadwood in left.items():
            words = f"Leaves {deadwood} deadwood"
            notes.append(Note(Discard(card), words, question, deadwood))
            if deadwood <= limit:
                notes.append(Note(Knock(card), words if deadwood else "Gin", None, deadwood))
        return notes

    def _discard_blocks(self, deal: Deal) -> bool:
        return len(deal.stock) <= DEAD_STOCK or self.is_last_turn(deal)

    def _discard(self, deal: Deal, move: Discard) -> list[Event]:
        discarded = turn.discard(deal, move.card)
        if not self._discard_blocks(deal):
            return [discarded]
        hands = turn.hands_after(deal, move.card)
        return [discarded, DealEnded(deal.number, "blocked", hands, tuple(map(arrange, hands)))]

    def _knock(self, deal: Deal, move: Knock) -> list[Event]:
        turn.require_phase(deal, "play")
        turn.require_held(deal, [move.card, *_all_cards(move.melds)])
        shown = _as_shown(without(deal.hand, move.card), move.melds)
        turn.require_discardable(deal, move.card)
        if shown.deadwood > self.limit(deal):
            raise Refusal(
                "deadwood_too_high",
                f"That leaves {spell(shown.unmatched)}: {shown.deadwood} points of deadwood, "
                f"and the limit is {self.limit(deal)}.",
            )
        return [Knocked(deal.turn, move.card, shown.melds), _showdown(deal, move.card, shown)]


def _knocks(cards: Cards, hand: int, limit: int) -> list[Move]:
    return [Knock(card) for card in cards if least_deadwood(hand ^ BITS[card]) <= limit]


def _deadwood_by_discard(deal: Deal) -> dict[Card, int]:
    hand = mask_of(deal.hand)
    return {card: least_deadwood(hand ^ BITS[card]) for card in turn.discardable(deal)}


def _upcard_declined(deal: Deal) -> bool:
    return deal.passes == 2 and deal.discards == 0


def _draw(deal: Deal, move: Draw) -> list[Event]:
    source = move.source
    if deal.phase != "draw" and (deal.phase, source) != ("upcard", "discard"):
        raise turn.out_of_phase(deal)
    if source == "discard" and _upcard_declined(deal):
        raise Refusal("wrong_phase", "You both passed the upcard. Draw from the stock.")
    return [turn.draw(deal, move)]


def _all_cards(melds: tuple[Cards, ...]) -> list[Card]:
    return [card for meld in melds for card in meld]


def _as_shown(hand: Cards, named: tuple[Cards, ...]) -> Arrangement:
    if not named:
        return arrange(hand)
    melds = []
    for cards in named:
        if not (readings := MELD_RULES.readings(cards)):
            raise Refusal("invalid_meld", MELD_RULES.why_no_meld(cards))
        melds.append(readings[0])
    return Arrangement(tuple(melds), without(hand, *_all_cards(named)))


def _showdown(deal: Deal, discarded: Card, shown: Arrangement) -> DealEnded:
    gin = shown.deadwood == 0
    answer = defend(deal.hands[1 - deal.turn], () if gin else shown.melds)
    reason = "gin" if gin else "undercut" if answer.deadwood <= shown.deadwood else "knock"
    by_seat = (shown, answer) if deal.turn == 0 else (answer, shown)
    return DealEnded(deal.number, reason, turn.hands_after(deal, discarded), by_seat)
