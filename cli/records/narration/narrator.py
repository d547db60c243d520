"""The account itself: each event beside its `seq`, and each turn under its player's name."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from rommi.domain.game import Game, Viewer, event_view, game_view, replay
from rommi.domain.game.events import Entry

from .formatting import Formatter
from .moves import describe_move
from .position import describe_position
from .scoring import scoring, showdown
from .step import Step
from .table_events import describe_table_event, title


def narrate(
    log: Sequence[Entry], viewer: Viewer, *, stop_at: int | None = None, suit_signs: bool = False
) -> Iterator[Text]:
    """The lines that tell a log, or its first `stop_at` events and then the table."""
    margin = len(str(len(log)))
    before = None
    for step in _steps(log[:stop_at], viewer, Formatter(suit_signs)):
        yield from _heading(step)
        for index, line in enumerate(_lines(step, before)):
            seq = "" if index else step.event["seq"]
            yield Text.assemble((f"{seq:>{margin}}  ", "dim"), line)
        before = step
    if stop_at is not None and before is not None:
        yield Text()
        yield from describe_position(before)


def _steps(log: Sequence[Entry], viewer: Viewer, formatter: Formatter) -> Iterator[Step]:
    game: Game | None = None
    for entry in log:
        game, event = replay([entry], game), event_view(entry, viewer)
        yield Step(event, game_view(game, viewer), formatter)


def _heading(step: Step) -> list[Text]:
    match step.event:
        case {"type": "game_created"}:
            return [title(step.game)]
        case {"type": "deal_started", "deal": number}:
            return [Text(), Text(f"Deal {number}", "bold underline")]
        case {"type": "game_ended"}:
            return [Text()]
    return []


def _lines(step: Step, before: Step | None) -> Iterable[Text]:
    if before is None:
        return describe_table_event(step)
    if words := describe_move(step):
        return [Text.assemble(_actor(step, before), " ", words)]
    if step.event["type"] == "deal_ended":
        return showdown(step)
    if step.event["type"] == "deal_scored":
        return scoring(step)
    return describe_table_event(step)


def _actor(step: Step, before: Step) -> Text:
    """The name at the start of a turn, and as many blanks for the rest of it."""
    seat = step.event["seat"]
    name = _mover(before, seat)
    name.align("left", max(_mover(before, each["seat"]).cell_len for each in step.game["seats"]))
    goes_on = before.event.get("seat") == seat and before.event["type"] != "player_resigned"
    return Text(" " * name.cell_len) if goes_on else name


def _mover(step: Step, seat: int) -> Text:
    stand_in = step.game["seats"][seat]["resigned"]
    return Text.assemble("stand-in for " if stand_in else "", step.name(seat))
