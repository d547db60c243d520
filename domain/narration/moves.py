"""What a seat does in a deal, as the words that follow its name."""

from .step import Step

_PLAIN_WORDS = {
    "upcard_passed": "passes",
    "player_dropped": "drops",
    "turn_timed_out": "runs out of time, so the server finishes the turn",
    "clock_restarted": "gets a new clock, because the server was away",
    "player_resigned": "resigns",
}


def describe_move(step: Step) -> str | None:
    """None if the event is not something that a seat does."""
    event, write = step.event, step.write
    card = write.card(event["card"]) if "card" in event else None
    match event["type"]:
        case "card_drawn" if event["source"] == "discard":
            taken = write.cards(event.get("cards", [event["card"]]))
            return f"takes {taken} from the discard pile"
        case "card_drawn":
            return f"draws {card} from the stock" if card else "draws from the stock"
        case "card_discarded":
            hand = step.hand(event["seat"])
            return f"discards {card} and keeps {write.cards(hand)}" if hand else f"discards {card}"
        case "meld_laid":
            return f"melds {write.cards(event['cards'])} (meld {event['meld']})"
        case "card_laid_off":
            return f"lays off {card} on {_meld_now(step)}"
        case "joker_swapped":
            return f"swaps {card} for a joker in {_meld_now(step)}"
        case "knocked" | "declared":
            verb = "knocks" if event["type"] == "knocked" else "declares"
            return f"{verb}, discards {card} and shows {write.melds(event['melds'])}"
    return _PLAIN_WORDS.get(event["type"])


def _meld_now(step: Step) -> str:
    return f"meld {step.event['meld']}, now {step.meld(step.event['meld'])}"
