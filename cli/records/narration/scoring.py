"""The end of a deal: the hands that are shown, and how they add up to the score."""

from collections.abc import Iterator

from rommi.domain.game import Json
from rommi.domain.plain_text import counted

from .step import Step

_ENDINGS = {
    "blocked": "The deal is blocked.",
    "knock": "The knock stands.",
    "gin": "Gin! Nothing can be laid off.",
    "undercut": "Undercut! The defender has no more deadwood than the knocker.",
}


def describe_hands(step: Step) -> Iterator[str]:
    ending, score = step.event, step.view()["deal"]["score"]
    if ending["reason"] == "went_out":
        yield f"{step.name(score['winner'])} goes out."
    else:
        yield _ENDINGS.get(ending["reason"], f"The deal ends: {ending['reason']}.")
    if "arrangements" in ending:
        yield from (_arranged(step, arrangement) for arrangement in ending["arrangements"])
        return
    for seat, hand in enumerate(ending["hands"]):
        if hand:
            worth = counted(score["hands"][seat], "point")
            yield f"{step.name(seat)} is left with {step.write.cards(hand)}: {worth}"


def describe_score(step: Step) -> Iterator[str]:
    score = step.view()["deal"]["score"]
    if score["winner"] is None:
        yield "Nobody scores."
    else:
        first, *rest = score["lines"]
        terms = [first["label"], *(f"{each['label']} {each['points']:+}" for each in rest)]
        yield f"{step.name(score['winner'])} scores {score['points']}: {', '.join(terms)}."
    yield f"Scores: {step.scores()}"


def _arranged(step: Step, arrangement: Json) -> str:
    write, unmatched = step.write, arrangement["unmatched"]
    parts = [f"{step.name(arrangement['seat'])} has {write.melds(arrangement['melds'])}"]
    for laid in arrangement["lay_offs"]:
        parts.append(f"lays off {write.card(laid['card'])} on {step.meld(laid['meld'])}")
    deadwood = f"deadwood {write.cards(unmatched)} = {arrangement['deadwood']}"
    return "; ".join([*parts, deadwood if unmatched else "no deadwood"])
