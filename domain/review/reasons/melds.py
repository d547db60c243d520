"""Why to put cards on the table in Basic Rummy, or to hold them back."""

from collections import Counter

from ...game import legal_moves
from ...game.cards import JOKER, Card, Cards, points
from ...game.melds import extended
from ...game.moves import LayMeld, LayOff, SwapJoker
from ...game.variants.rummy import Rummy
from ..position import Line
from .reading import Reading, plainest_first
from .words import listed


def why_meld(reading: Reading, line: Line) -> str | None:
    """What a line holds back comes first, since that is what puzzles a player."""
    legal = legal_moves(line.before_last)
    melds = sorted((move.cards for move in legal if isinstance(move, LayMeld)), key=plainest_first)
    ways = [(meld, meld) for meld in melds]
    for move in legal:
        if isinstance(move, LayOff):
            ways.append(((move.card,), extended(line.table[move.meld], move.card)))
    for cards, meld in ways:
        if Counter(held := tuple(card.in_hand for card in cards)) <= Counter(line.kept):
            return _why_hold_back(reading, line, held, [meld])
    return _why_put_down(line, (*_put_down(line).elements(),))


def why_meld_otherwise(reading: Reading, best: Line, played: Line) -> str | None:
    own, other = _put_down(best), _put_down(played)
    more, fewer = (*(own - other).elements(),), (*(other - own).elements(),)
    if not fewer:
        return _why_put_down(best, more)
    if not more:
        return _why_hold_back(reading, best, fewer, played.table)
    sheds = ": that sheds more points" if points(more) > points(fewer) else ""
    why = _so_that(reading, best, played.table) or sheds
    return f"Put down the {listed(more)}, and not the {listed(fewer)}{why}."


def _why_put_down(line: Line, cards: Cards) -> str | None:
    for move in line.moves:
        if isinstance(move, SwapJoker) and move.card in cards:
            return f"Swap the {move.card} for the joker, which can stand for any card."
    if not cards:
        return None
    return f"Put down the {listed(cards)}: what stays in your hand can count against you."


def _why_hold_back(reading: Reading, best: Line, cards: Cards, table: list[Cards]) -> str:
    """`table` has the melds that the cards would have been part of."""
    variant, deal = reading.variant, best.before_last.current_deal
    hold = f"Hold back the {listed(cards)}"
    if isinstance(variant, Rummy) and variant.rummy_bonus and deal.turn not in deal.opened:
        return f"{hold}: going out all in one turn scores double."
    if JOKER in cards:
        return f"{hold}: in your hand, a joker can still stand for any card."
    return f"{hold}{_so_that(reading, best, table) or ', which you can still put down later'}."


def _so_that(reading: Reading, best: Line, table: list[Cards]) -> str | None:
    opened = reading.openings(table) - reading.openings(best.table)
    return f", so that nobody can lay off the {listed(opened, 'or')}" if opened else None


def _put_down(line: Line) -> Counter[Card]:
    cards = [card for move in line.moves if isinstance(move, LayMeld) for card in move.cards]
    cards += [move.card for move in line.moves if isinstance(move, LayOff | SwapJoker)]
    return Counter(card.in_hand for card in cards)
