"""The table at one point of a game."""

from collections.abc import Iterator

from rich.text import Text

from rommi.domain.game import Json

from .formatting import counted
from .step import Step

_TO_DO = {"upcard": "to take the upcard or pass", "draw": "to draw", "play": "to play"}


def describe_position(step: Step) -> Iterator[Text]:
    yield Text(f"The table after seq {step.event['seq']}", "bold underline")
    yield _situation(step)
    yield from (_seat(step, seat) for seat in step.game["seats"])
    if deal := step.game["deal"]:
        write = step.formatter
        yield Text(f"  Stock: {counted(deal['stock'], 'card')}")
        yield Text.assemble("  Discard pile, top card last: ", write.cards(deal["discard"]))
        for meld in deal["melds"]:
            owner, cards = step.name(meld["seat"]), write.cards(meld["cards"])
            yield Text.assemble(f"  Meld {meld['id']}, by ", owner, ": ", cards)


def _situation(step: Step) -> Text:
    deal = step.game["deal"]
    if step.game["status"] == "finished":
        return Text("The game is over.")
    if deal is None:
        return Text("No cards have been dealt.")
    if deal["turn"] is None:
        return Text(f"Deal {deal['number']} is over.")
    mover = step.name(deal["turn"])
    return Text.assemble(f"Deal {deal['number']}: ", mover, f" is {_TO_DO[deal['phase']]}.")


def _seat(step: Step, seat: Json) -> Text:
    line = Text.assemble("  ", step.name(seat["seat"]))
    if step.game["deal"] is None:
        return line
    hand = step.hand(seat["seat"])
    held = counted(seat["cards"], "card") if hand is None else step.formatter.cards(hand)
    resigned = ", resigned" if seat["resigned"] else ""
    return Text.assemble(line, f", score {seat['score']}{resigned}, holds ", held)
