"""The end of a deal: the hands that are shown, and how they add up to the score."""

from collections.abc import Iterator

from ..game import Json
from ..plain_text import counted
from .step import Step

_ENDINGS = {
    "blocked": "The deal is blocked.",
    "stock_empty": "The stock is empty, which ends the deal.",
    "declared": "The declaration stands.",
    "dropped": "Everybody else has dropped.",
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
    for seat, hand in enumerate(ending["hands"]):
        if hand and seat not in step.game.current_deal.playing:
            yield f"{step.name(seat)} dropped with {step.write.cards(hand)}"
        elif hand and "arrangements" in ending:
            yield _arranged(step, ending["arrangements"][seat])
        elif hand:
            worth = counted(score["hands"][seat], "point")
            yield f"{step.name(seat)} is left with {step.write.cards(hand)}: {worth}"


def describe_score(step: Step) -> Iterator[str]:
    score = step.view()["deal"]["score"]
    sums = {seat: each for seat, each in enumerate(score["seats"]) if each["lines"]}
    if not sums:
        yield "Nobody scores."
    for seat, each in sums.items():
        terms = [f"{line['label']} ({line['points']:+})" for line in each["lines"]]
        if len(terms) == 1:
            terms = [each["lines"][0]["label"]]
        yield f"{step.name(seat)} scores {each['points']}: {', '.join(terms)}."
    for number, seat_state in enumerate(step.game.seats):
        if seat_state.out_after == step.event["deal"]:
            yield f"{step.name(number)} is out of the game."
    yield f"Scores: {step.scores()}"


def _arranged(step: Step, arrangement: Json) -> str:
    write, unmatched = step.write, arrangement["unmatched"]
    parts = [f"{step.name(arrangement['seat'])} has {write.melds(arrangement['melds'])}"]
    for laid in arrangement["lay_offs"]:
        parts.append(f"lays off {write.card(laid['card'])} on {step.meld(laid['meld'])}")
    deadwood = f"deadwood {write.cards(unmatched)} = {arrangement['deadwood']}"
    return "; ".join([*parts, deadwood if unmatched else "no deadwood"])
