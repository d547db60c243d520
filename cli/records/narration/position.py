"""The table at one point of a game."""

from collections.abc import Iterator

from rich.text import Text

from rommi.domain.game import Json

from .formatting import counted
from .step import Scene

_TO_DO = {"upcard": "to take the upcard or pass", "draw": "to draw", "play": "to play"}


def tabletop(scene: Scene) -> Iterator[Text]:
    yield Text(f"The table after seq {scene.event['seq']}", "bold underline")
    yield _situation(scene)
    yield from (_seat(scene, seat) for seat in scene.game["seats"])
    if deal := scene.game["deal"]:
        write = scene.lettering
        yield Text(f"  Stock: {counted(deal['stock'], 'card')}")
        yield Text.assemble("  Discard pile, top card last: ", write.cards(deal["discard"]))
        for meld in deal["melds"]:
            owner, cards = scene.name(meld["seat"]), write.cards(meld["cards"])
            yield Text.assemble(f"  Meld {meld['id']}, by ", owner, ": ", cards)


def _situation(scene: Scene) -> Text:
    deal = scene.game["deal"]
    if scene.game["status"] == "finished":
        return Text("The game is over.")
    if deal is None:
        return Text("No cards have been dealt.")
    if deal["turn"] is None:
        return Text(f"Deal {deal['number']} is over.")
    mover = scene.name(deal["turn"])
    return Text.assemble(f"Deal {deal['number']}: ", mover, f" is {_TO_DO[deal['phase']]}.")


def _seat(scene: Scene, seat: Json) -> Text:
    line = Text.assemble("  ", scene.name(seat["seat"]))
    if scene.game["deal"] is None:
        return line
    hand = scene.hand(seat["seat"])
    held = counted(seat["cards"], "card") if hand is None else scene.lettering.cards(hand)
    resigned = ", resigned" if seat["resigned"] else ""
    return Text.assemble(line, f", score {seat['score']}{resigned}, holds ", held)
