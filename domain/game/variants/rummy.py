"""Basic Rummy and its house rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from .. import turn
from ..cards import Card, Cards, fresh_pack, names, spell
from ..events import (
    CardDrawn,
    CardLaidOff,
    DealEnded,
    Event,
    JokerSwapped,
    MeldLaid,
    StockTurned,
)
from ..melds import Ace, MeldRules
from ..moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, LayMeld, LayOff, Move, SwapJoker
from ..refusal import Refusal
from ..shuffle import shuffled
from ..state import Deal, Game
from . import lessons
from .base import ScoreLine, Variant, total
from .options import choice, number, switch
from .teaching import Note


@dataclass(frozen=True)
class Rummy(Variant):
    name = "rummy"
    title = "Basic Rummy"
    seat_counts = range(2, 7)
    how_to_play = lessons.RUMMY

    decks: int = number(1, 1, 2, "Packs of 52 cards, shuffled together.", title="Packs")
    jokers: int = number(0, 0, 4, "Wild cards added to the pack. Each counts 15 in a hand.")
    ace: Ace = choice(
        {
            "either": "An ace is low or high: A-2-3 and Q-K-A are runs, but K-A-2 is not.",
            "low": "An ace is low: A-2-3 is a run, but Q-K-A is not.",
            "around": "Runs may turn the corner: A-2-3, Q-K-A and K-A-2 all count.",
        },
        "Where an ace goes in a run.",
    )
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

    def pack(self) -> Cards:
        return fresh_pack(self.decks, self.jokers)

    def legal_moves(self, deal: Deal) -> list[Move]:
        if deal.phase == "draw":
            return [DRAW_FROM_STOCK, TAKE_DISCARD]
        return self._moves_to_the_table(deal) + turn.legal_discards(deal)

    def play(self, game: Game, move: Move) -> list[Event]:
        deal = game.current_deal
        match move:
            case Draw():
                return self._draw(game, move)
            case Discard():
                return self._discard(deal, move)
            case LayMeld():
                return self._meld(deal, move)
            case LayOff():
                return self._lay_off(deal, move)
            case SwapJoker():
                return self._swap_joker(deal, move)
        raise self.unknown(move)

    def score(self, deal: Deal, ending: DealEnded) -> tuple[int, int]:
        return ending.hands.index(()), total(self.score_lines(deal, ending))

    def score_lines(self, deal: Deal, ending: DealEnded) -> list[ScoreLine]:
        left = [each for each in self.hand_points(ending) if each]
        lines = [ScoreLine(f"{' + '.join(map(str, left))} left in hand", sum(left))]
        if self.rummy_bonus and not deal.opened_earlier:
            lines.append(ScoreLine("doubled for going out in one turn", total(lines)))
        return lines

    def prompt(self, deal: Deal) -> str:
        if deal.phase != "play":
            return super().prompt(deal)
        moves = self._moves_to_the_table(deal)
        if last := next((m for m in moves if len(_cards_played(m)) == len(deal.hand)), None):
            return f"You can {_in_words(last)}, and go out."
        if moves:
            return f"You can {', or '.join(map(_in_words, _examples(moves)))}. Then discard a card."
        if replace(self, final_discard=False)._moves_to_the_table(deal):
            return "At this table your last card has to be discarded. Discard a card."
        if replace(self, meld_before_lay_off=False)._moves_to_the_table(deal):
            return "At this table you need a meld of your own before you lay off. Discard a card."
        if not self._may_meld(deal):
            return "You have laid this turn's meld. Discard a card to end your turn."
        return "You have nothing to meld or lay off. Discard a card to end your turn."

    def warning(self, deal: Deal) -> str | None:
        if self._draw_blocks(deal):
            return "The stock is empty. Drawing from it ends the deal, and nobody scores."
        return super().warning(deal)

    def notes(self, deal: Deal) -> list[Note]:
        if self._draw_blocks(deal):
            question = "The stock is empty. End the deal, with no score for anybody?"
            return [Note(DRAW_FROM_STOCK, "Ends the deal", question)]
        if deal.phase == "draw" and not deal.stock:
            return [Note(DRAW_FROM_STOCK, "Makes a new stock from the discard pile")]
        return []

    # Conditions that `legal_moves`, `play` and the hints for learners share.

    def _draw_blocks(self, deal: Deal) -> bool:
        return deal.phase == "draw" and not deal.stock and self.empty_stock == "block"

    def _may_meld(self, deal: Deal) -> bool:
        return self.multiple_melds or not deal.melded

    def _may_add(self, deal: Deal) -> bool:
        return not self.meld_before_lay_off or any(meld.seat == deal.turn for meld in deal.melds)

    def _may_part_with(self, deal: Deal, count: int) -> bool:
        return not self.final_discard or count < len(deal.hand)

    def _moves_to_the_table(self, deal: Deal) -> list[Move]:
        return [*self._legal_melds(deal), *self._legal_additions(deal)]

    def _legal_melds(self, deal: Deal) -> Iterator[Move]:
        if self._may_meld(deal):
            for meld in self.meld_rules.melds_in(deal.hand):
                if self._may_part_with(deal, len(meld)):
                    yield LayMeld(meld)

    def _legal_additions(self, deal: Deal) -> Iterator[Move]:
        if not self._may_add(deal):
            return
        held, rules, may_lay_off = set(deal.hand), self.meld_rules, self._may_part_with(deal, 1)
        for meld_id, meld in enumerate(deal.melds):
            for card in rules.openings(meld.cards) if may_lay_off else ():
                if card.in_hand in held:
                    yield LayOff(card, meld_id)
            for card in rules.replacements(meld.cards):
                if card in held:
                    yield SwapJoker(card, meld_id)

    # The moves. Guards come in the order in which their codes take precedence.

    def _draw(self, game: Game, move: Draw) -> list[Event]:
        deal = game.current_deal
        turn.require_phase(deal, "draw")
        if deal.stock or move.source == "discard":
            return [turn.draw(deal, move.source)]
        if self._draw_blocks(deal):
            return [DealEnded(deal.number, "blocked", deal.hands)]
        stock, reshuffle = deal.discard, self.empty_stock == "reshuffle"
        if reshuffle:
            label = f"deal:{deal.number}:reshuffle:{deal.stock_turns + 1}"
            stock = shuffled(stock, label, game.created.seed, game.entropy)
        return [StockTurned(reshuffle, stock), CardDrawn(deal.turn, "stock", stock[0])]

    def _discard(self, deal: Deal, move: Discard) -> list[Event]:
        discarded = turn.discard(deal, move.card)
        if len(deal.hand) > 1 and self.is_last_turn(deal):
            return [discarded, DealEnded(deal.number, "blocked", turn.hands_after(deal, move.card))]
        return [discarded, *_going_out(deal, move.card)]

    def _meld(self, deal: Deal, move: LayMeld) -> list[Event]:
        turn.require_phase(deal, "play")
        turn.require_held(deal, move.cards)
        if not self._may_meld(deal):
            raise Refusal("meld_limit", "You have laid a meld this turn. The next has to wait.")
        readings = self.meld_rules.readings(move.cards)
        if not readings:
            raise Refusal("invalid_meld", self.meld_rules.why_no_meld(move.cards))
        if len(readings) > 1:
            raise _ambiguous(readings)
        self._require_last_card_kept(deal, len(move.cards))
        return [MeldLaid(deal.turn, len(deal.melds), readings[0]), *_going_out(deal, *move.cards)]

    def _lay_off(self, deal: Deal, move: LayOff) -> list[Event]:
        meld = self._meld_to_add_to(deal, move.card, move.meld)
        readings = self.meld_rules.lay_offs(meld, move.card)
        if len(readings) > 1:
            raise _ambiguous([(card,) for card in readings])
        if not readings:
            raise Refusal("does_not_fit", f"{move.card} does not extend {spell(meld)}.")
        self._require_last_card_kept(deal, 1)
        return [CardLaidOff(deal.turn, move.meld, readings[0]), *_going_out(deal, move.card)]

    def _swap_joker(self, deal: Deal, move: SwapJoker) -> list[Event]:
        meld = self._meld_to_add_to(deal, move.card, move.meld)
        if not any(card.is_joker for card in meld):
            raise Refusal("no_joker_to_swap", f"There is no joker in {spell(meld)}.")
        if move.card not in self.meld_rules.replacements(meld):
            raise Refusal("does_not_fit", f"No joker in {spell(meld)} stands for {move.card}.")
        return [JokerSwapped(deal.turn, move.meld, move.card)]

    def _meld_to_add_to(self, deal: Deal, card: Card, meld_id: int) -> Cards:
        turn.require_phase(deal, "play")
        turn.require_held(deal, [card])
        if not 0 <= meld_id < len(deal.melds):
            there = f"melds 0 to {len(deal.melds) - 1}" if deal.melds else "no meld yet"
            raise Refusal("no_such_meld", f"There is no meld {meld_id}: the table has {there}.")
        if not self._may_add(deal):
            raise Refusal("meld_required", "At this table, lay a meld of your own first.")
        return deal.melds[meld_id].cards

    def _require_last_card_kept(self, deal: Deal, count: int) -> None:
        if not self._may_part_with(deal, count):
            raise Refusal("discard_required", "At this table, keep your last card to discard.")


def _cards_played(move: Move) -> Cards:
    """The cards by which a move to the table makes the hand smaller."""
    if isinstance(move, LayMeld):
        return move.cards
    return (move.card,) if isinstance(move, LayOff) else ()


def _examples(moves: list[Move]) -> list[Move]:
    """One move of each kind: of those that use the fewest jokers, the longest."""

    def cost(move: Move) -> tuple[int, int]:
        cards = _cards_played(move)
        return sum(card.is_joker for card in cards), -len(cards)

    kinds = dict.fromkeys(move.type for move in moves)
    return [min((move for move in moves if move.type == kind), key=cost) for kind in kinds]


def _in_words(move: Move) -> str:
    if isinstance(move, LayMeld):
        return f"meld {spell(card.in_hand for card in move.cards)}"
    if isinstance(move, LayOff):
        return f"lay off the {move.card.in_hand}"
    assert isinstance(move, SwapJoker)
    return f"swap the {move.card} for a joker"


def _going_out(deal: Deal, *played: Card) -> list[Event]:
    if len(played) < len(deal.hand):
        return []
    return [DealEnded(deal.number, "went_out", turn.hands_after(deal, *played))]


def _ambiguous(readings: list[Cards]) -> Refusal:
    return Refusal(
        "ambiguous_joker",
        f"Say what the joker stands for: {' or '.join(map(spell, readings))}.",
        readings=[names(reading) for reading in readings],
    )
