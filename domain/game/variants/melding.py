"""What the games share in which melds go on the table, and a deal is won by going out."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .. import turn
from ..cards import Card, Cards, names, spell
from ..events import CardLaidOff, DealEnded, Event, JokerSwapped, MeldLaid
from ..moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, LayMeld, LayOff, Move, SwapJoker
from ..refusal import Refusal
from ..state import Deal, Game
from .base import Variant


@dataclass(frozen=True)
class MeldingVariant(Variant):
    def legal_moves(self, deal: Deal) -> list[Move]:
        if deal.phase == "draw":
            return [DRAW_FROM_STOCK, TAKE_DISCARD]
        moves = self._moves_to_the_table(deal)
        return moves if self.duty(deal) else moves + turn.legal_discards(deal)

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
            case SwapJoker() if "swap_joker" in self.features:
                return self._swap_joker(deal, move)
        raise self.unknown(move)

    def prompt(self, deal: Deal) -> str:
        if deal.phase != "play":
            return super().prompt(deal)
        moves = self._moves_to_the_table(deal)
        if not moves:
            return self._why_only_a_discard(deal)
        examples = ", or ".join(map(_in_words, _examples(moves)))
        if duty := self.duty(deal):
            return f"{duty} You can {examples}."
        if last := next((m for m in moves if len(cards_played(m)) == len(deal.hand)), None):
            return f"You can {_in_words(last)}, and go out."
        return f"You can {examples}. Then discard a card."

    # What differs from game to game. `legal_moves`, `play` and the prompts share these.

    @abstractmethod
    def _draw_from_empty_stock(self, game: Game) -> list[Event]: ...

    @abstractmethod
    def _goes_out_by_discarding(self) -> bool: ...

    def _melds_in(self, hand: Cards) -> list[Cards]:
        return self.meld_rules.melds_in(hand)

    def _may_meld(self, deal: Deal) -> bool:
        return True

    def _why_no_adding(self, deal: Deal) -> str | None:
        """Why the seat in turn may not lay off or swap yet."""
        return None

    def _dutiful(self, deal: Deal, moves: list[Move]) -> list[Move]:
        """Those of some moves to the table that neglect no duty, and begin none in vain."""
        if deal.claimed is None or not self.duty(deal):
            return moves
        return [move for move in moves if plays(move, deal.claimed)]

    def _why_not_dutiful(self, deal: Deal, move: Move) -> str:
        return self.duty(deal) or ""

    def _why_only_a_discard(self, deal: Deal) -> str:
        if self._goes_out_by_discarding() and len(deal.hand) == 1:
            return "Discard your last card, and go out."
        return "You have nothing to meld or lay off. Discard a card to end your turn."

    # The legal moves.

    def _may_part_with(self, hand: Cards, count: int) -> bool:
        return count < len(hand) or not self._goes_out_by_discarding()

    def _can_lay_off(self, card: Card, hand: Cards, table: Iterable[Cards]) -> bool:
        fits = any(self.meld_rules.lay_offs(meld, card) for meld in table)
        return fits and self._may_part_with(hand, 1)

    def _moves_to_the_table(self, deal: Deal) -> list[Move]:
        return self._dutiful(deal, [*self._legal_melds(deal), *self._legal_additions(deal)])

    def _legal_melds(self, deal: Deal) -> list[Move]:
        if not self._may_meld(deal):
            return []
        most = len(deal.hand) - self._goes_out_by_discarding()
        return [LayMeld(meld) for meld in self._melds_in(deal.hand) if len(meld) <= most]

    def _legal_additions(self, deal: Deal) -> Iterator[Move]:
        if self._why_no_adding(deal):
            return
        held, rules = set(deal.hand), self.meld_rules
        may_lay_off = self._may_part_with(deal.hand, 1)
        for meld_id, meld in enumerate(deal.melds):
            for card in rules.openings(meld.cards) if may_lay_off else ():
                if card.in_hand in held:
                    yield LayOff(card, meld_id)
            for card in rules.replacements(meld.cards) if "swap_joker" in self.features else ():
                if card in held:
                    yield SwapJoker(card, meld_id)

    # The moves. Guards come in the order in which their codes take precedence.

    def _draw(self, game: Game, move: Draw) -> list[Event]:
        deal = game.current_deal
        turn.require_phase(deal, "draw")
        if deal.stock or move.source == "discard":
            return [turn.draw(deal, move)]
        return self._draw_from_empty_stock(game)

    def _discard(self, deal: Deal, move: Discard) -> list[Event]:
        discarded = turn.discard(deal, move.card)
        if duty := self.duty(deal):
            raise Refusal("duty", duty)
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
        self._require_a_way_on(deal, LayMeld(readings[0]))
        return [MeldLaid(deal.turn, len(deal.melds), readings[0]), *_going_out(deal, *move.cards)]

    def _lay_off(self, deal: Deal, move: LayOff) -> list[Event]:
        meld = self._meld_to_add_to(deal, move.card, move.meld)
        readings = self.meld_rules.lay_offs(meld, move.card)
        if len(readings) > 1:
            raise _ambiguous([(card,) for card in readings])
        if not readings:
            raise Refusal("does_not_fit", f"{move.card} does not extend {spell(meld)}.")
        self._require_a_way_on(deal, move)
        return [CardLaidOff(deal.turn, move.meld, readings[0]), *_going_out(deal, move.card)]

    def _swap_joker(self, deal: Deal, move: SwapJoker) -> list[Event]:
        meld = self._meld_to_add_to(deal, move.card, move.meld)
        if not any(card.is_joker for card in meld):
            raise Refusal("no_joker_to_swap", f"There is no joker in {spell(meld)}.")
        if move.card not in self.meld_rules.replacements(meld):
            raise Refusal("does_not_fit", f"No joker in {spell(meld)} stands for {move.card}.")
        self._require_a_way_on(deal, move)
        return [JokerSwapped(deal.turn, move.meld, move.card)]

    def _meld_to_add_to(self, deal: Deal, card: Card, meld_id: int) -> Cards:
        turn.require_phase(deal, "play")
        turn.require_held(deal, [card])
        if not 0 <= meld_id < len(deal.melds):
            there = f"melds 0 to {len(deal.melds) - 1}" if deal.melds else "no meld yet"
            raise Refusal("no_such_meld", f"There is no meld {meld_id}: the table has {there}.")
        if why := self._why_no_adding(deal):
            raise Refusal("meld_required", why)
        return deal.melds[meld_id].cards

    def _require_a_way_on(self, deal: Deal, move: Move) -> None:
        """The turn can still be finished after this move to the table."""
        if not self._may_part_with(deal.hand, len(cards_played(move))):
            raise Refusal("discard_required", "At this table, keep your last card to discard.")
        if not self._dutiful(deal, [move]):
            raise Refusal("duty", self._why_not_dutiful(deal, move))


def cards_played(move: Move) -> Cards:
    """The cards by which a move to the table makes the hand smaller."""
    if isinstance(move, LayMeld):
        return move.cards
    return (move.card,) if isinstance(move, LayOff) else ()


def plays(move: Move, card: Card) -> bool:
    return any(each.in_hand is card for each in cards_played(move))


def thrift(move: Move) -> tuple[int, int]:
    """Sorts first the moves that use the fewest jokers, and of those the longest."""
    cards = cards_played(move)
    return sum(card.is_joker for card in cards), -len(cards)


def who_went_out(ending: DealEnded) -> int | None:
    return ending.hands.index(()) if ending.reason == "went_out" else None


def _examples(moves: list[Move]) -> list[Move]:
    """One move of each kind: of those that use the fewest jokers, the longest."""
    kinds = dict.fromkeys(move.type for move in moves)
    return [min((move for move in moves if move.type == kind), key=thrift) for kind in kinds]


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
