"""Reads a seat's moves back from a log, in the form in which `legal_moves` offers them."""

MOVES = {
    "card_drawn": ("draw", "source"),
    "meld_laid": ("meld", "cards"),
    "card_laid_off": ("lay_off", "card", "meld"),
    "joker_swapped": ("swap_joker", "card", "meld"),
    "card_discarded": ("discard", "card"),
}


def moves_made(events, seat):
    def move(event):
        kind, *fields = MOVES[event["type"]]
        return {"type": kind} | {name: event[name] for name in fields}

    return [move(event) for event in events if event["type"] in MOVES and event["seat"] == seat]
