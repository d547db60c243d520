"""Reasons for and against the two starts that are no plain draw: a drop, and a dig in the pile."""

from ...bots.general.traits import traits_of
from ...game import Game
from ...game.cards import Cards
from ...game.events import DealEnded
from .outcomes import eager_turns
from .reading import Reading, beyond
from .words import listed, name


def why_drop(reading: Reading, dropped: Game, *, is_better: bool) -> str:
    variant, deal, seat = reading.game.variant, dropped.current_deal, reading.deal.turn
    cost = variant.score(deal, DealEnded(deal.number, "blocked", deal.hands)).points(seat)
    count = round(min(variant.count(reading.deal.hand, deal), traits_of(variant).full_count))
    if is_better:
        return f"Dropping costs {cost}. If you stay in, your hand counts {count} as it is."
    if variant.is_out(reading.game.scores[seat] + cost):
        return f"Dropping costs {cost}, which puts you out of the game."
    return f"Dropping costs {cost} for sure. Your hand counts {count}, and may still win the deal."


def why_dig(reading: Reading, better: Game | None, worse: Game | None) -> str | None:
    """Each is the game after a draw from the pile, or None for any other start."""
    if better and len(laid := _laid(reading, better)) > len(other := _laid(reading, worse)):
        more = listed(beyond(laid, other))
        return f"{_taking(reading, better)} lets you put down the {more}{' too' * bool(other)}."
    if worse and (extra := _left(reading, worse)) > (own := _left(reading, better)):
        return f"{_taking(reading, worse)} leaves you {reading.left(extra)}, and not {own}."
    return None


def _taking(reading: Reading, game: Game) -> str:
    taken = reading.deal.discard[len(game.current_deal.discard) :]
    return f"Taking {'the pile down to ' * (len(taken) > 1)}the {name(taken[0])}"


def _laid(reading: Reading, game: Game | None) -> Cards:
    """What a turn puts down that lays all it can. An unseen card is left out of account."""
    turn = next(eager_turns(reading, game), None) if game else None
    if turn:
        return turn.laid
    return () if game else beyond(reading.deal.hand, reading.shown.loose)


def _left(reading: Reading, game: Game | None) -> int:
    return reading.layout(game.current_deal.hand).points if game else reading.shown.points
