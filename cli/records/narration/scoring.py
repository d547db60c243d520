"""The end of a deal: the hands that are shown, and how they add up to the score."""

from collections.abc import Iterator

from rich.text import Text

from rommi.domain.game import Json

from .formatting import counted
from .step import Step

_ENDINGS = {
    "blocked": "The deal is blocked.",
    "knock": "The knock stands.",
    "gin": "Gin! Nothing can be laid off.",
    "undercut": "Undercut! The defender has no more deadwood than the knocker.",
}


def showdown(step: Step) -> Iterator[Text]:
    ending, score = step.event, step.game["deal"]["score"]
    if ending["reason"] == "went_out":
        yield Text.assemble(step.name(score["winner"]), " goes out.")
    else:
        yield Text(_ENDINGS.get(ending["reason"], f"The deal ends: {ending['reason']}."))
    if "arrangements" in ending:
        yield from (_arranged(step, arrangement) for arrangement in ending["arrangements"])
        return
    for seat, hand in enumerate(ending["hands"]):
        if hand:
            cards, worth = step.formatter.cards(hand), counted(score["hands"][seat], "point")
            yield Text.assemble(step.name(seat), " is left with ", cards, f": {worth}")


def scoring(step: Step) -> Iterator[Text]:
    score = step.game["deal"]["score"]
    if score["winner"] is None:
        yield Text("Nobody scores.")
    else:
        first, *rest = score["lines"]
        terms = ", ".join(
            [first["label"], *(f"{each['label']} {each['points']:+}" for each in rest)]
        )
        yield Text.assemble(step.name(score["winner"]), f" scores {score['points']}: {terms}.")
    yield Text.assemble("Scores: ", step.scores())


def _arranged(step: Step, arrangement: Json) -> Text:
    write = step.formatter
    line = Text.assemble(step.name(arrangement["seat"]), " has ", write.melds(arrangement["melds"]))
    for laid in arrangement["lay_offs"]:
        meld = write.cards(step.game["deal"]["melds"][laid["meld"]]["cards"])
        line += Text.assemble("; lays off ", write.card(laid["card"]), " on ", meld)
    if not (unmatched := arrangement["unmatched"]):
        return line + "; no deadwood"
    return line + Text.assemble(
        "; deadwood ", write.cards(unmatched), f" = {arrangement['deadwood']}"
    )
