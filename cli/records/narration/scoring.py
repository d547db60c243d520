"""The end of a deal: the hands that are shown, and how they add up to the score."""

from collections.abc import Iterator

from rich.text import Text

from rommi.domain.game import Json
from rommi.domain.game.cards import parse_card, points

from .formatting import counted
from .step import Step

_ENDINGS = {
    "blocked": "The deal is blocked.",
    "knock": "The knock stands.",
    "gin": "Gin! Nothing can be laid off.",
    "undercut": "Undercut! The defender has no more deadwood than the knocker.",
}


def showdown(step: Step) -> Iterator[Text]:
    ending = step.event
    if ending["reason"] == "went_out":
        yield Text.assemble(step.name(ending["hands"].index([])), " goes out.")
    else:
        yield Text(_ENDINGS[ending["reason"]])
    if "arrangements" in ending:
        yield from (_arranged(step, arrangement) for arrangement in ending["arrangements"])
        return
    for seat, hand in enumerate(ending["hands"]):
        if hand:
            cards, worth = step.formatter.cards(hand), counted(_value(hand), "point")
            yield Text.assemble(step.name(seat), " is left with ", cards, f": {worth}")


def scoring(step: Step) -> Iterator[Text]:
    ending, winner, won = step.ending, step.event["winner"], step.event["points"]
    if winner is None:
        yield Text("Nobody scores.")
    else:
        reckon = _gin_sum if "arrangements" in ending else _rummy_sum
        yield Text.assemble(step.name(winner), f" scores {won}: {reckon(ending, winner, won)}.")
    yield Text.assemble("Scores: ", step.standing())


def _arranged(step: Step, arrangement: Json) -> Text:
    write = step.formatter
    line = Text.assemble(step.name(arrangement["seat"]), " has ", write.melds(arrangement["melds"]))
    for laid in arrangement["lay_offs"]:
        meld = write.cards(step.game["deal"]["melds"][laid["meld"]]["cards"])
        line += Text.assemble("; lays off ", write.card(laid["card"]), " on ", meld)
    if not (unmatched := arrangement["unmatched"]):
        return line + "; no deadwood"
    return line + Text.assemble("; deadwood ", write.cards(unmatched), f" = {_value(unmatched)}")


def _rummy_sum(ending: Json, winner: int, won: int) -> str:
    values = [_value(hand) for hand in ending["hands"] if hand]
    doubled = ", doubled for going out in one turn" if won != sum(values) else ""
    return f"{' + '.join(map(str, values))} left in hand{doubled}"


def _gin_sum(ending: Json, winner: int, won: int) -> str:
    own, other = (ending["arrangements"][seat]["deadwood"] for seat in (winner, 1 - winner))
    difference = f"deadwood {other} - {own}"
    if ending["reason"] == "knock":
        return difference
    return f"{difference}, plus the {ending['reason']} bonus of {won - other + own}"


def _value(hand: list[str]) -> int:
    return points(map(parse_card, hand))
