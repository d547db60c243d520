"""The parts of a turn that every variant has: drawing and discarding."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache

from .cards import CARDS, Card, Cards, without
from .events import CardDiscarded, CardDrawn, Event, StockTurned
from .moves import Discard, Draw, Move
from .refusal import Refusal
from .shuffle import shuffled
from .state import Deal, Game, Phase

# Moves and events never change, so the commonest are made once and shared.
_discard_of = {card: Discard(card) for card in CARDS}.__getitem__
_card_drawn, _card_discarded = cache(CardDrawn), cache(CardDiscarded)

_WHAT_IS_DUE = {
    "upcard": "Take the upcard or pass.",
    "draw": "Draw a card first.",
    "play": "You have drawn already. End your turn with a discard.",
}


def require_phase(deal: Deal, phase: Phase) -> None:
    if deal.phase != phase:
        raise out_of_phase(deal)


def out_of_phase(deal: Deal) -> Refusal:
    return Refusal("wrong_phase", _WHAT_IS_DUE[deal.phase])


def require_held(deal: Deal, cards: Iterable[Card]) -> None:
    left = list(deal.hand)
    for card in cards:
        held = card.in_hand
        if held not in left:
            raise _not_held(deal, held)
        left.remove(held)


def _not_held(deal: Deal, card: Card) -> Refusal:
    often = " that often" if card in deal.hand else ""
    return Refusal("card_not_in_hand", f"You do not hold {card}{often}.")


def discardable(deal: Deal) -> Cards:
    """The hand without the card just taken from the pile or its duplicate, unless that is all."""
    hand, taken = deal.hands[deal.turn], deal.taken
    if taken is None:
        return hand
    return hand[: bisect_left(hand, taken)] + hand[bisect_right(hand, taken) :] or hand


def require_discardable(deal: Deal, card: Card) -> None:
    if card not in discardable(deal):
        raise Refusal(
            "just_taken", f"You took {card} from the pile this turn. Discard another card."
        )


def legal_discards(deal: Deal) -> list[Move]:
    return [*map(_discard_of, dict.fromkeys(discardable(deal)))]


def discards_of(cards: Cards) -> list[Move]:
    """A faster `legal_discards`, for a pack without duplicate cards."""
    return [*map(_discard_of, cards)]


def draw(deal: Deal, move: Draw) -> CardDrawn:
    if move.count > 1:
        raise Refusal("wrong_phase", "In this game, you can take only the top card of the pile.")
    source = move.source
    return _card_drawn(deal.turn, source, deal.stock[0] if source == "stock" else deal.discard[-1])


def draw_from_new_stock(game: Game, *, reshuffle: bool) -> list[Event]:
    """The pile replaces the empty stock, as it lies or shuffled."""
    deal = game.current_deal
    stock = deal.discard
    if reshuffle:
        label = f"deal:{deal.number}:reshuffle:{deal.stock_turns + 1}"
        stock = shuffled(stock, label, game.created.seed, game.entropy)
    return [StockTurned(reshuffle, stock), CardDrawn(deal.turn, "stock", stock[0])]


def discard(deal: Deal, card: Card) -> CardDiscarded:
    card = card.in_hand
    if deal.phase != "play":
        raise out_of_phase(deal)
    if card not in deal.hands[deal.turn]:
        raise _not_held(deal, card)
    if card is deal.taken:
        require_discardable(deal, card)
    return _card_discarded(deal.turn, card)


def hands_after(deal: Deal, *played: Card) -> tuple[Cards, ...]:
    """All hands, once the seat in turn has played these cards."""
    return tuple(
        without(hand, *played) if seat == deal.turn else hand
        for seat, hand in enumerate(deal.hands)
    )
