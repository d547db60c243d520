"""What the events of play do to a deal. They change nothing else of a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from . import events as ev
from .cards import JOKER, Card, Cards, with_card, without
from .events import Event
from .melds import extended, swapped
from .state import Deal, Meld, Placement, replace

if TYPE_CHECKING:
    from .variants import Variant

Item = TypeVar("Item")


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _card_drawn(deal: Deal, event: ev.CardDrawn, at: int, variant: "Variant") -> Deal:
    seat, card = event.seat, event.card
    hands, opened = put(deal.hands, seat, with_card(deal.hands[seat], card)), seat in deal.opened
    if event.source == "stock":
        return replace(deal, hands=hands, phase="play", opened_earlier=opened, stock=deal.stock[1:])
    pile = deal.discard[:-1]
    return replace(deal, hands=hands, phase="play", opened_earlier=opened, discard=pile, taken=card)


def _pile_taken(deal: Deal, event: ev.PileTaken, at: int, variant: "Variant") -> Deal:
    cards = (event.card, *event.above)
    return replace(
        deal,
        hands=put(deal.hands, event.seat, tuple(sorted(deal.hand + cards))),
        phase="play",
        opened_earlier=event.seat in deal.opened,
        discard=deal.discard[: -len(cards)],
        claimed=event.card,
    )


def _stock_turned(deal: Deal, event: ev.StockTurned, at: int, variant: "Variant") -> Deal:
    return replace(deal, stock=event.stock, discard=(), stock_turns=deal.stock_turns + 1)


def _meld_laid(deal: Deal, event: ev.MeldLaid, at: int, variant: "Variant") -> Deal:
    melds = (*deal.melds, Meld(event.seat, event.cards))
    placements = (*deal.placements, Placement(event.seat, event.cards, event.cards))
    hand = without(deal.hand, *event.cards)
    return _placed(deal, hand, melds, placements=placements, melded=True)


def _card_laid_off(deal: Deal, event: ev.CardLaidOff, at: int, variant: "Variant") -> Deal:
    meld = deal.melds[event.meld]
    longer = extended(meld.cards, event.card)
    melds = put(deal.melds, event.meld, Meld(meld.seat, longer))
    placements = (*deal.placements, Placement(event.seat, (event.card,), longer))
    return _placed(deal, without(deal.hand, event.card), melds, placements=placements)


def _joker_swapped(deal: Deal, event: ev.JokerSwapped, at: int, variant: "Variant") -> Deal:
    meld = deal.melds[event.meld]
    melds = put(deal.melds, event.meld, Meld(meld.seat, swapped(meld.cards, event.card)))
    return _placed(deal, with_card(without(deal.hand, event.card), JOKER), melds, claimed=JOKER)


def _placed(
    deal: Deal, hand: Cards, melds: tuple[Meld, ...], claimed: Card | None = None, **changes: Any
) -> Deal:
    hands, opened = put(deal.hands, deal.turn, hand), deal.opened | {deal.turn}
    return replace(deal, hands=hands, melds=melds, opened=opened, claimed=claimed, **changes)


def _card_discarded(deal: Deal, event: ev.CardDiscarded, at: int, variant: "Variant") -> Deal:
    hands, hand = list(deal.hands), list(deal.hands[event.seat])
    hand.remove(event.card)
    hands[event.seat] = tuple(hand)
    return replace(
        deal,
        hands=tuple(hands),
        discard=(*deal.discard, event.card),
        discards=deal.discards + 1,
        turn=variant.next_seat(deal),
        turn_started_at=at,
        phase="draw",
        taken=None,
        claimed=None,
        melded=False,
        timed_out=False,
        time_left=None,
    )


def _knocked(deal: Deal, event: ev.Knocked, at: int, variant: "Variant") -> Deal:
    shown = [card for meld in event.melds for card in meld]
    melds = tuple(Meld(event.seat, meld) for meld in event.melds)
    deal = _placed(deal, without(deal.hand, event.card, *shown), melds)
    return replace(deal, discard=(*deal.discard, event.card), phase="scoring")


def _declared(deal: Deal, event: ev.Declared, at: int, variant: "Variant") -> Deal:
    hands = put(deal.hands, event.seat, without(deal.hand, event.card))
    return replace(deal, hands=hands, discard=(*deal.discard, event.card), phase="scoring")


def _player_dropped(deal: Deal, event: ev.PlayerDropped, at: int, variant: "Variant") -> Deal:
    return replace(
        deal,
        playing=tuple([seat for seat in deal.playing if seat != event.seat]),
        drops=(*deal.drops, (event.seat, deal.turns)),
        turn=variant.next_seat(deal),
        turn_started_at=at,
        time_left=None,
    )


def _upcard_passed(deal: Deal, event: ev.UpcardPassed, at: int, variant: "Variant") -> Deal:
    return replace(
        deal,
        passes=deal.passes + 1,
        turn=variant.next_seat(deal),
        turn_started_at=at,
        phase="draw" if event.seat == deal.dealer else "upcard",
        timed_out=False,
        time_left=None,
    )


def _clock_restarted(deal: Deal, event: ev.ClockRestarted, at: int, variant: "Variant") -> Deal:
    return replace(deal, turn_started_at=at, time_left=event.time_left_ms)


def _deal_ended(deal: Deal, event: ev.DealEnded, at: int, variant: "Variant") -> Deal:
    return replace(deal, ending=event, phase="scoring")


DEAL_CHANGES: dict[type[Event], Callable[[Deal, Any, int, "Variant"], Deal]] = {
    ev.CardDrawn: _card_drawn,
    ev.PileTaken: _pile_taken,
    ev.StockTurned: _stock_turned,
    ev.MeldLaid: _meld_laid,
    ev.CardLaidOff: _card_laid_off,
    ev.JokerSwapped: _joker_swapped,
    ev.CardDiscarded: _card_discarded,
    ev.Knocked: _knocked,
    ev.Declared: _declared,
    ev.PlayerDropped: _player_dropped,
    ev.UpcardPassed: _upcard_passed,
    ev.ClockRestarted: _clock_restarted,
    ev.DealEnded: _deal_ended,
}
