"""What a seat does in a deal, as the words that follow its name."""

from rich.text import Text

from .step import Step

_PLAIN_WORDS = {
    "upcard_passed": "passes",
    "turn_timed_out": "runs out of time, so the server finishes the turn",
    "clock_restarted": "gets a new clock, because the server was away",
    "player_resigned": "resigns",
}


def describe_move(step: Step) -> Text | None:
    """None if the event is not a seat's doing."""
    event, write = step.event, step.formatter
    match event:
        case {"type": "card_drawn", "source": "discard", "card": card}:
            return Text.assemble("takes ", write.card(card), " from the discard pile")
        case {"type": "card_drawn", "card": card}:
            return Text.assemble("draws ", write.card(card), " from the stock")
        case {"type": "card_drawn"}:
            return Text("draws from the stock")
        case {"type": "meld_laid", "cards": cards, "meld": meld}:
            return Text.assemble("melds ", write.cards(cards), f" (meld {meld})")
        case {"type": "card_laid_off", "card": card}:
            return Text.assemble("lays off ", write.card(card), " on ", _meld_now(step))
        case {"type": "joker_swapped", "card": card}:
            return Text.assemble("swaps ", write.card(card), " for a joker in ", _meld_now(step))
        case {"type": "card_discarded", "card": card}:
            return Text.assemble("discards ", write.card(card), _kept(step))
        case {"type": "knocked", "card": card, "melds": melds}:
            return Text.assemble(
                "knocks, discards ", write.card(card), " and shows ", write.melds(melds)
            )
    return Text(_PLAIN_WORDS[event["type"]]) if event["type"] in _PLAIN_WORDS else None


def _meld_now(step: Step) -> Text:
    meld = step.game["deal"]["melds"][step.event["meld"]]
    return Text.assemble(f"meld {meld['id']}, now ", step.formatter.cards(meld["cards"]))


def _kept(step: Step) -> Text:
    hand = step.hand(step.event["seat"])
    return Text.assemble((" and keeps ", "dim"), step.formatter.cards(hand)) if hand else Text()
