"""The parts of a turn that every variant has: drawing and discarding."""

from collections.abc import Iterable

from .cards import CARDS, Card, Cards, without
from .events import CardDiscarded, CardDrawn
from .moves import Discard, Move, Source
from .refusal import Refusal
from .state import Deal, Phase

_DISCARDS = tuple(map(Discard, CARDS))
_WHAT_IS_DUE = {
    "upcard": "Take the upcard or pass.",
    "draw": "Draw a card first.",
    "play": "You have drawn already. End your turn with a discard.",
}


def require_phase(deal: Deal, phase: Phase) -> None:
    if deal.phase != phase:
        raise Refusal("wrong_phase", _WHAT_IS_DUE[deal.phase])


def require_held(deal: Deal, cards: Iterable[Card]) -> None:
    left = list(deal.hand)
    for card in cards:
        held = card.in_hand
        if held not in left:
            often = " that often" if held in deal.hand else ""
            raise Refusal("card_not_in_hand", f"You do not hold {held}{often}.")
        left.remove(held)


def discardable(deal: Deal) -> Cards:
    """The hand but for the face just taken from the pile, unless it holds nothing else."""
    if deal.taken is None:
        return deal.hand
    return tuple([card for card in deal.hand if card is not deal.taken]) or deal.hand


def require_discardable(deal: Deal, card: Card) -> None:
    if card not in discardable(deal):
        raise Refusal(
            "just_taken", f"You took {card} from the pile this turn. Discard another card."
        )


def legal_discards(deal: Deal) -> list[Move]:
    return [_DISCARDS[card] for card in dict.fromkeys(discardable(deal))]


def draw(deal: Deal, source: Source) -> CardDrawn:
    return CardDrawn(deal.turn, source, deal.stock[0] if source == "stock" else deal.discard[-1])


def discard(deal: Deal, card: Card) -> CardDiscarded:
    require_phase(deal, "play")
    require_held(deal, [card])
    require_discardable(deal, card.in_hand)
    return CardDiscarded(deal.turn, card.in_hand)


def hands_after(deal: Deal, *played: Card) -> tuple[Cards, ...]:
    """All hands, once the seat in turn has played these cards."""
    return tuple(
        without(hand, *played) if seat == deal.turn else hand
        for seat, hand in enumerate(deal.hands)
    )
