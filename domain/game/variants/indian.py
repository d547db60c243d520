"""Indian Rummy: nothing goes on the table, and a deal is won by declaring all 13 cards."""

from dataclasses import dataclass
from functools import cached_property

from .. import turn
from ..cards import ACE, JOKER, NATURALS, Card, Cards, fresh_pack, names, spell, without
from ..deadwood import Arrangement
from ..events import DealEnded, Declared, Event, PlayerDropped
from ..melds import MeldRules
from ..moves import DRAW_FROM_STOCK, TAKE_DISCARD, Declare, Discard, Draw, Drop, Json, LayMeld, Move
from ..refusal import Refusal
from ..state import Deal, Game
from . import indian_melds as melds
from . import lessons
from .base import Variant
from .options import number
from .score import Score, ScoreLine
from .teaching import Note

FULL_COUNT = 80
_RANK_NAMES = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"


@dataclass(frozen=True)
class Indian(Variant):
    name = "indian"
    title = "Indian Rummy"
    seat_counts = range(2, 7)
    wins = "lowest"
    eliminates = True
    shows_wild_card = True
    features = ("declare", "drop", "new_stock")
    how_to_play = lessons.INDIAN

    target_score: int | None = number(
        101, 1, 10_000, "Whoever reaches this score is out. The last one left wins.", nullable=True
    )
    first_drop: int = number(20, 0, FULL_COUNT, "What dropping costs on your first turn.")
    later_drop: int = number(40, 0, FULL_COUNT, "What dropping costs after your first turn.")

    @cached_property
    def meld_rules(self) -> MeldRules:
        return melds.MELD_RULES

    def pack(self, seats: int) -> Cards:
        return fresh_pack(2, 2)

    def hand_size(self, seats: int) -> int:
        return 13

    def value(self, card: Card, deal: Deal) -> int:
        return melds.value(card, _wild_rank(deal))

    def is_wild(self, card: Card, deal: Deal) -> bool:
        return melds.is_wild(card, _wild_rank(deal))

    def count(self, hand: Cards, deal: Deal) -> int:
        return melds.least_count(hand, _wild_rank(deal))

    def legal_moves(self, deal: Deal) -> list[Move]:
        if deal.phase == "draw":
            return [DRAW_FROM_STOCK, *[TAKE_DISCARD] * self._may_take(deal), Drop()]
        discards = turn.legal_discards(deal)
        if self.count(deal.hand, deal) > 10:  # No discard sheds more than ten points.
            return discards
        left = self._count_by_discard(deal)
        return discards + [Declare(card) for card, count in left.items() if count == 0]

    def play(self, game: Game, move: Move) -> list[Event]:
        deal = game.current_deal
        match move:
            case Draw():
                return self._draw(game, move)
            case Discard():
                return self._discard(deal, move)
            case Declare():
                return self._declare(deal, move)
            case Drop():
                return _drop(deal)
            case LayMeld():
                raise Refusal("wrong_phase", "Your melds stay in your hand until you declare.")
        raise self.unknown(move)

    def score(self, deal: Deal, ending: DealEnded) -> Score:
        lines = {seat: [self._drop_line(deal, turns)] for seat, turns in deal.drops}
        if ending.reason == "blocked":
            return Score(None, lines)
        for seat in deal.playing:
            if seat != deal.turn:
                lines[seat] = _count_lines(ending.arrangements[seat])
        if ending.arrangements:
            shown = [
                melds.reading(m, _wild_rank(deal)) for m in ending.arrangements[deal.turn].melds
            ]
            pure = next(each.cards for each in shown if each and each.kind == "pure run")
            lines[deal.turn] = [ScoreLine(f"declared, with the pure run {spell(pure)}", 0)]
        return Score(deal.turn, lines)

    def deal_facts(self, deal: Deal, hand: Cards | None) -> Json:
        best = melds.arrange(hand, _wild_rank(deal)) if hand else None
        return {
            "wild": str(deal.wild),
            "wild_cards": names(card for card in (*NATURALS, JOKER) if self.is_wild(card, deal)),
            "best_melds": best and [names(meld) for meld in best.melds],
            "deadwood": best and best.deadwood,
        }

    def terms(self, deal: Deal) -> list[str]:
        return [f"Jokers and {_RANK_NAMES.split()[_wild_rank(deal) - 1]} are wild."]

    def prompt(self, deal: Deal) -> str:
        if deal.phase == "draw":
            drop = f"Or drop out of this deal, for {self._drop_line(deal, deal.turns).points}."
            if self._may_take(deal):
                return f"{super().prompt(deal)} {drop}"
            return f"Draw from the stock, as the {deal.discard[-1]} on the pile is wild. {drop}"
        left = self._count_by_discard(deal)
        best = min(left, key=left.__getitem__)
        if left[best] == 0:
            return f"Declare with the {best}: all your other cards are in melds."
        kept = melds.arrange(without(deal.hand, best), _wild_rank(deal))
        cap = f" A hand counts {FULL_COUNT} at most." if kept.deadwood > FULL_COUNT else ""
        return f"Discard a card. {_shortfall(kept)}{cap}"

    def warning(self, deal: Deal) -> str | None:
        if self.is_last_turn(deal):
            return "This is the last turn of the deal. Unless it ends the deal, only drops count."
        return None

    def notes(self, deal: Deal) -> list[Note]:
        if deal.phase == "draw":
            cost = self._drop_line(deal, deal.turns).points
            last = " That hands it to the last player in it." if len(deal.playing) == 2 else ""
            question = f"Leave this deal, and add {cost} to your total?{last}"
            return [*super().notes(deal), Note(Drop(), f"Costs {cost}", question)]
        left = self._count_by_discard(deal)
        confirm = "You can declare. Discard instead?" if 0 in left.values() else None
        notes = [
            Note(Discard(card), f"Leaves {n} deadwood", confirm, n) for card, n in left.items()
        ]
        return notes + [Note(Declare(c), "Wins the deal", None, 0) for c in left if not left[c]]

    def _may_take(self, deal: Deal) -> bool:
        return deal.discards == 0 or not any(self.is_wild(top, deal) for top in deal.discard[-1:])

    def _count_by_discard(self, deal: Deal) -> dict[Card, int]:
        return {card: self.count(without(deal.hand, card), deal) for card in turn.discardable(deal)}

    def _drop_line(self, deal: Deal, turns_before: int) -> ScoreLine:
        if turns_before < len(deal.playing) + len(deal.drops):
            return ScoreLine("dropped on the first turn", self.first_drop)
        return ScoreLine("dropped after the first turn", self.later_drop)

    def _draw(self, game: Game, move: Draw) -> list[Event]:
        deal = game.current_deal
        turn.require_phase(deal, "draw")
        if move.source == "stock" and not deal.stock:
            return turn.draw_from_new_stock(game, reshuffle=True)
        drawn = turn.draw(deal, move)
        if move.source == "discard" and not self._may_take(deal):
            raise Refusal("wild_discard", f"The {drawn.card} is wild, so it stays on the pile.")
        return [drawn]

    def _discard(self, deal: Deal, move: Discard) -> list[Event]:
        discarded = turn.discard(deal, move.card)
        if self.is_last_turn(deal):
            return [discarded, DealEnded(deal.number, "blocked", turn.hands_after(deal, move.card))]
        return [discarded]

    def _declare(self, deal: Deal, move: Declare) -> list[Event]:
        turn.require_phase(deal, "play")
        turn.require_held(deal, [move.card, *(card for meld in move.melds for card in meld)])
        card, rank = turn.discard(deal, move.card).card, _wild_rank(deal)
        hands = turn.hands_after(deal, card)
        shown = _as_declared(hands[deal.turn], move.melds, rank)
        counted = [
            melds.arrange(hand, rank) if seat in deal.playing else Arrangement((), hand, count=0)
            for seat, hand in enumerate(hands)
        ]
        counted[deal.turn] = shown
        ending = DealEnded(deal.number, "declared", hands, tuple(counted))
        return [Declared(deal.turn, card, shown.melds), ending]


def _wild_rank(deal: Deal) -> int:
    assert deal.wild is not None
    return ACE if deal.wild.is_joker else deal.wild.rank


def _drop(deal: Deal) -> list[Event]:
    turn.require_phase(deal, "draw")
    if len(deal.playing) > 2:
        return [PlayerDropped(deal.turn)]
    return [PlayerDropped(deal.turn), DealEnded(deal.number, "dropped", deal.hands)]


def _as_declared(hand: Cards, named: tuple[Cards, ...], wild_rank: int) -> Arrangement:
    if not named:
        if (best := melds.arrange(hand, wild_rank)).deadwood:
            raise Refusal("invalid_declaration", _shortfall(best))
        return best
    readings = []
    for cards in named:
        if not (reading := melds.reading(cards, wild_rank)):
            raise Refusal("invalid_declaration", f"{spell(cards) or 'That'} is no set or run.")
        readings.append(reading)
    kinds = [each.kind for each in readings]
    if left := without(hand, *(card for cards in named for card in cards)):
        raise Refusal("invalid_declaration", f"Your melds leave out {spell(left)}.")
    if "pure run" not in kinds or len(kinds) - kinds.count("set") < 2:
        raise Refusal("invalid_declaration", "You need two runs, one of them pure.")
    return Arrangement(tuple([each.cards for each in readings]), (), count=0)


def _shortfall(best: Arrangement) -> str:
    if not best.melds:
        return "You still need a pure run: three in a row of one suit, each being itself."
    if len(best.melds) == 1:
        return "You have a pure run, and still need a second run, which may have wild cards."
    return f"You have both runs, and still need melds for {spell(best.unmatched)}."


def _count_lines(best: Arrangement) -> list[ScoreLine]:
    labels = ("every card, with no pure run", "all but the pure run, with no second run")
    label = labels[len(best.melds)] if len(best.melds) < 2 else "cards in no meld"
    lines = [ScoreLine(label, best.deadwood)]
    if best.deadwood > FULL_COUNT:
        lines.append(ScoreLine(f"a hand counts {FULL_COUNT} at most", FULL_COUNT - best.deadwood))
    return lines
