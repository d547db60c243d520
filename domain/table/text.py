"""A game as lines of text. It is written from a view, so it shows nothing that the view hides."""

from collections.abc import Iterator

from ..game import VARIANTS, Json


def describe(view: Json) -> str:
    lines = [f"{VARIANTS[view['variant']].title}, {standing(view)}"]
    if deal := view["deal"]:
        lines += _seats(view, deal)
        lines.append(f"  stock {deal['stock']}, pile {' '.join(deal['discard']) or 'empty'}")
        lines += [f"  {term}" for term in deal["terms"]]
        lines += [f"  meld {meld['id']}: {' '.join(meld['cards'])}" for meld in deal["melds"]]
    return "\n".join(lines)


def standing(view: Json) -> str:
    """Who has to do what, or who has won."""
    if view["status"] != "finished":
        if (deal := view["deal"]) is None:
            return "not started"
        if deal["turn"] is None:
            return f"deal {deal['number']} is over"
        task = "take the upcard or pass" if deal["phase"] == "upcard" else deal["phase"]
        return f"deal {deal['number']}, seat {deal['turn']} to {task}"
    if not view["winners"]:
        return view["end_reason"] or "over"
    *others, last = map(str, view["winners"])
    return f"won by seats {', '.join(others)} and {last}" if others else f"won by seat {last}"


def _seats(view: Json, deal: Json) -> Iterator[str]:
    hands = dict(enumerate(deal["hands"])) if "hands" in deal else {view["you"]: deal["hand"]}
    for number, seat in enumerate(view["seats"]):
        mark = ">" if number == deal["turn"] else " "
        cards = " ".join(hands.get(number, ["??"] * seat["cards"])) or "no cards"
        gone = "".join(f" ({how})" for how in ("dropped", "out", "resigned") if seat[how])
        yield f"{mark} seat {number}, score {seat['score']:>3}: {cards}{gone}"
