"""Events that concern the whole table: its setting up, each deal, and the end."""

import json
from collections.abc import Iterator

from ..game import Game
from ..plain_text import counted, printable
from .formatting import MAX_NAME_LENGTH
from .scoring import describe_hands, describe_score
from .step import Step

_END_REASONS = {
    "target_reached": "the target is reached",
    "deals_played": "all deals are played",
    "resigned": "everybody else has resigned",
    "abandoned": "it was abandoned before it started",
    "cancelled": "it was called off before it started",
    "aborted": "it was aborted",
}
_PLAYER_WORDS = {
    "player_left": "leaves",
    "invitation_declined": "declines the invitation",
    "game_aborted": "aborts the game",
}


def describe_table_event(step: Step) -> Iterator[str]:
    event = step.event
    match event["type"]:
        case "game_created":
            yield from _creation(step)
        case "player_joined":
            yield f"{step.name(event['seat'])} joins{_adding(event['entropy'])}."
        case "start_requested":
            yield f"The creator asks to start when the table is full{_adding(event['entropy'])}."
        case "game_aborted" if event["player"] is None:
            yield "The server's operator aborts the game."
        case kind if kind in _PLAYER_WORDS:
            yield f"{step.write.player(event['player'])} {_PLAYER_WORDS[kind]}."
        case "game_started":
            yield f"The game starts. Entropy: {', '.join(event['entropy']) or 'none'}."
        case "deal_started":
            yield from _dealing(step)
        case "stock_turned":
            how = "shuffled" if event["reshuffled"] else "turned over"
            yield f"The stock is empty, so the discard pile is {how} to make a new one."
        case "deal_ended":
            yield from describe_hands(step)
        case "deal_scored":
            yield from describe_score(step)
        case "game_ended":
            yield from _ending(step)
        case unknown:
            raise NotImplementedError(f"{unknown} has no narration")


def _adding(entropy: str | None) -> str:
    return f" and adds the entropy {entropy}" if entropy else ""


def _creation(step: Step) -> Iterator[str]:
    event = step.event
    day, time = event["at"][:10], event["at"][11:19]
    earlier = event["rematch_of"]
    rematch = f", as a rematch of {printable(earlier, MAX_NAME_LENGTH)}" if earlier else ""
    # A `Table`, as in the arena, has no clock, and logs every time as 0.
    when = f" on {day} at {time} UTC" if step.game.created_at else ""
    yield f"Created{when}{rematch}."
    yield f"Seats: {', '.join(map(step.name, range(len(event['seats']))))}"
    yield f"Rules: {_notable_rules(step.game)}"
    yield f"Commitment: {event['commitment']}"


def _notable_rules(game: Game) -> str:
    """How long the game is, and every rule that is not the default."""
    options = game.variant.options()
    return ", ".join(
        f"{name} {json.dumps(value)}"
        for name, value in game.variant.rules.items()
        if value is not None and (name == "target_score" or value != options[name].default)
    )


def _dealing(step: Step) -> Iterator[str]:
    write, deal = step.write, step.view()["deal"]
    turned_up = " and ".join(
        write.card(step.event[x]) for x in ("upcard", "wild") if x in step.event
    )
    yield " ".join([f"{step.name(deal['dealer'])} deals and turns up {turned_up}.", *deal["terms"]])
    for seat in range(len(step.game.seats)):
        if hand := step.hand(seat):
            yield f"{step.name(seat)} holds {write.cards(hand)}"


def _ending(step: Step) -> Iterator[str]:
    event = step.event
    yield f"The game ends: {_END_REASONS[event['reason']]}."
    for bonus in step.view()["bonuses"]:
        points = counted(bonus["points"], "point")
        yield f"{step.name(bonus['seat'])} adds {points}: {bonus['label']}."
    if winners := event["winners"]:
        verb = "wins" if len(winners) == 1 else "share the win"
        yield f"{' and '.join(map(step.name, winners))} {verb}. Final scores: {step.scores()}"
    yield f"Seed: {event['seed']}"
