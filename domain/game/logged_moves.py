"""Reading back from a log which move each event was."""

from . import events as ev
from . import moves as mv
from .state import Game


def move_starting(event: ev.Event, game: Game) -> mv.Move | None:
    """The move, as `legal_moves` has it, whose first event this is. `game` is the state before."""
    match event:
        case ev.PileTaken():
            return mv.Draw("discard", 1 + len(event.above))
        case ev.CardDrawn() if game.current_deal.discard:  # The pile is empty after a turned stock.
            return mv.Draw(event.source)
        case ev.CardDiscarded():
            return mv.Discard(event.card)
        case ev.MeldLaid():
            return mv.LayMeld(event.cards)
        case ev.CardLaidOff():
            return mv.LayOff(event.card, event.meld)
        case ev.JokerSwapped():
            return mv.SwapJoker(event.card, event.meld)
        case ev.Knocked():
            return mv.Knock(event.card)
        case ev.Declared():
            return mv.Declare(event.card)
        case ev.PlayerDropped():
            return mv.Drop()
        case ev.UpcardPassed():
            return mv.Pass()
        case ev.StockTurned() | ev.DealEnded() if game.facing_empty_stock:
            return mv.DRAW_FROM_STOCK
    return None
