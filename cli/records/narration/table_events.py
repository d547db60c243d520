"""Events that concern the whole table: its setting up, each deal, and the end."""

import json
from collections.abc import Iterator

from rich.text import Text

from rommi.domain.game import VARIANTS, Json

from ...terminal.plain_text import printable
from .formatting import LONGEST_NAME, counted, player_name, seat_name
from .step import Step

_END_REASONS = {
    "target_reached": "the target is reached",
    "deals_played": "all deals are played",
    "resigned": "everybody else has resigned",
    "abandoned": "it was abandoned before it started",
    "cancelled": "it was called off before it started",
    "aborted": "it was aborted",
}


def title(game: Json) -> Text:
    practice = "practice " if game["practice"] else ""
    name = f"{VARIANTS[game['variant']].title}, {practice}game {printable(game['id'], 64)}"
    return Text(name, "bold underline")


def describe_table_event(step: Step) -> Iterator[Text]:
    match step.event:
        case {"type": "game_created"}:
            yield from _creation(step)
        case {"type": "player_joined", "seat": seat, "entropy": entropy}:
            added = f" and adds the entropy {entropy}" if entropy else ""
            yield Text.assemble(step.name(seat), f" joins{added}.")
        case {"type": "player_left", "player": player}:
            yield Text.assemble((player_name(player), "bold"), " leaves.")
        case {"type": "invitation_declined", "player": player}:
            yield Text.assemble((player_name(player), "bold"), " declines the invitation.")
        case {"type": "game_aborted", "player": player}:
            yield Text.assemble((player_name(player), "bold"), " aborts the game.")
        case {"type": "start_requested", "entropy": entropy}:
            added = f", and adds the entropy {entropy}" if entropy else ""
            yield Text(f"The creator asks for a start when the table is full{added}.")
        case {"type": "game_started", "entropy": entropy}:
            yield Text(f"The game starts. Entropy: {', '.join(entropy) or 'none'}.")
        case {"type": "deal_started"}:
            yield from _dealing(step)
        case {"type": "stock_turned", "reshuffled": reshuffled}:
            how = "shuffled" if reshuffled else "turned over"
            yield Text(f"The stock is empty, so the discard pile is {how} to make a new one.")
        case {"type": "game_ended"}:
            yield from _ending(step)
        case {"type": unknown}:
            raise NotImplementedError(f"{unknown} has no narration")


def _creation(step: Step) -> Iterator[Text]:
    event = step.event
    day, time = event["at"][:10], event["at"][11:19]
    earlier = event["rematch_of"]
    rematch = f", as a rematch of {printable(earlier, LONGEST_NAME)}" if earlier else ""
    yield Text(f"Created on {day} at {time} UTC{rematch}.")
    yield Text("Seats: ") + Text(", ").join(map(_planned, step.game["seats"]))
    yield Text(f"Rules: {_notable_rules(event)}")
    yield Text(f"Commitment: {event['commitment']}")


def _planned(seat: Json) -> Text:
    return Text(f"reserved ({seat['seat']})", "bold") if seat["reserved_for"] else seat_name(seat)


def _notable_rules(created: Json) -> str:
    """How long the game is, and every rule that is not the default."""
    options = VARIANTS[created["variant"]].options()
    return ", ".join(
        f"{name} {json.dumps(value)}"
        for name, value in created["rules"].items()
        if value is not None and (name == "target_score" or value != options[name].default)
    )


def _dealing(step: Step) -> Iterator[Text]:
    write, deal = step.formatter, step.game["deal"]
    limit = f" The knock limit is {deal['knock_limit']}." if "knock_limit" in deal else ""
    upcard = write.card(step.event["upcard"])
    yield Text.assemble(step.name(deal["dealer"]), " deals and turns up ", upcard, f".{limit}")
    for seat in range(len(step.game["seats"])):
        if hand := step.hand(seat):
            yield Text.assemble(step.name(seat), " holds ", write.cards(hand))


def _ending(step: Step) -> Iterator[Text]:
    event = step.event
    yield Text(f"The game ends: {_END_REASONS[event['reason']]}.")
    for bonus in step.game["bonuses"]:
        added = f" adds {counted(bonus['points'], 'point')}: {bonus['label']}."
        yield Text.assemble(step.name(bonus["seat"]), added)
    if winners := event["winners"]:
        verb = " wins." if len(winners) == 1 else " share the win."
        names = Text(" and ").join(map(step.name, winners))
        yield Text.assemble(names, verb, " Final scores: ", step.scores())
    yield Text(f"Seed: {event['seed']}")
