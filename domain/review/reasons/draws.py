"""Why to take the top of the pile, or to leave it."""

from ...game import Move
from ...game.cards import JOKER, Card, with_card
from ...game.deadwood import arrange
from ...game.moves import TAKE_DISCARD, Pass
from ...game.variants.rummy import Rummy
from ..judge import Judge
from .reading import Reading, deadwood_with
from .words import listed, name, named


def why_draw(judge: Judge, best: Move) -> str:
    reading, top = Reading(judge), judge.deal.discard[-1]
    use = _use_of(reading, top)
    if best == TAKE_DISCARD:
        if judge.draw_blocks and not use:
            return "Drawing from the empty stock would end the deal with no score."
        return f"{use or _promise_of(reading, top)}."
    if judge.draw_blocks:
        return "Drawing from the empty stock ends a deal that is going against you."
    if (known := judge.expert.top_of_stock) is not None:
        return f"The pile is turned over in its order, so the stock gives you the {name(known)}."
    other = "waiting" if isinstance(best, Pass) else "the stock"
    if use:
        return f"{use}, but {other} promises more."
    return f"The {top} makes no meld with your cards, and {other} promises more."


def _use_of(reading: Reading, card: Card) -> str | None:
    deal, variant = reading.deal, reading.variant
    if card is JOKER:
        return "The joker can stand for any card"
    if meld := reading.meld_with(card, with_card(deal.hand, card)):
        return f"The {card} makes {named(meld)}"
    if use := reading.use_on([meld.cards for meld in deal.melds], card, f"the {card}"):
        assert isinstance(variant, Rummy)
        must_wait = variant.meld_before_lay_off and deal.turn not in deal.opened
        return f"You can {use}{' once you have melded' * must_wait}"
    return None


def _promise_of(reading: Reading, card: Card) -> str:
    hand, facts = reading.deal.hand, []
    if partners := reading.partners(card, reading.loose(hand)):
        facts.append(f"goes with your {listed(partners)}, on the way to a meld")
    if reading.is_gin and (then := deadwood_with(hand, card)) < (now := arrange(hand).deadwood):
        facts.append(f"cuts your deadwood from {now} to {then}")
    return f"The {card} {', and '.join(facts) or 'promises more than a card from the stock'}"
