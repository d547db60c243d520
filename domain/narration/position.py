"""The table at one point of a game."""

from collections.abc import Iterator

from ..game import Json
from ..plain_text import counted
from .step import Step

_TO_DO = {"upcard": "to take the upcard or pass", "draw": "to draw", "play": "to play"}


def describe_position(step: Step) -> Iterator[str]:
    view, write = step.view(), step.write
    yield write.heading(f"The table after seq {step.event['seq']}")
    yield _situation(step, view)
    yield from (_seat(step, seat) for seat in view["seats"])
    if deal := view["deal"]:
        yield f"  Stock: {counted(deal['stock'], 'card')}"
        yield f"  Discard pile, top card last: {write.cards(deal['discard'])}"
        yield from (f"  {term}" for term in deal["terms"])
        for meld in deal["melds"]:
            yield f"  Meld {meld['id']}, by {step.name(meld['seat'])}: {write.cards(meld['cards'])}"


def _situation(step: Step, view: Json) -> str:
    deal = view["deal"]
    if view["status"] == "finished":
        return "The game is over."
    if deal is None:
        return "No cards have been dealt."
    if deal["turn"] is None:
        return f"Deal {deal['number']} is over."
    return f"Deal {deal['number']}: {step.name(deal['turn'])} is {_TO_DO[deal['phase']]}."


def _seat(step: Step, seat: Json) -> str:
    name = step.name(seat["seat"])
    if step.game.deal is None:
        return f"  {name}"
    hand = step.hand(seat["seat"])
    held = counted(seat["cards"], "card") if hand is None else step.write.cards(hand)
    gone = "".join(f", {how}" for how in ("dropped", "out", "resigned") if seat[how])
    return f"  {name}, score {seat['score']}{gone}, holds {held}"
