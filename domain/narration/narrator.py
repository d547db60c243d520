"""The layout: each event beside its `seq`, and each turn under its player's name."""

from collections.abc import Iterator, Sequence

from ..game import Game, Viewer, event_view, replay
from ..game.events import Entry
from ..plain_text import printable
from .formatting import MAX_NAME_LENGTH, Formatter, seat_name
from .moves import describe_move
from .position import describe_position
from .step import Step
from .table_events import describe_table_event


def narrate(
    log: Sequence[Entry],
    viewer: Viewer,
    write: Formatter | None = None,
    *,
    stop_at: int | None = None,
) -> Iterator[str]:
    """The lines that tell a log, or its first `stop_at` events and then the table."""
    write, margin = write or Formatter(), len(str(len(log)))
    names, before = _NameColumn(write), None
    for entry in log[:stop_at]:
        step = Step(
            event_view(entry, viewer), replay([entry], before and before.game), viewer, write
        )
        seq = write.styled(f"{entry.seq:>{margin}}  ", dim=True)
        if before and (words := describe_move(step)):
            yield f"{seq}{names.beside(step, before)} {words}"
        else:
            yield from _heading(step)
            first, *rest = describe_table_event(step)
            yield seq + first
            yield from (" " * (margin + 2) + line for line in rest)
        before = step
    if stop_at is not None and before is not None:
        yield ""
        yield from describe_position(before)


def _heading(step: Step) -> list[str]:
    match step.event["type"]:
        case "game_created":
            return [step.write.heading(_title(step.game))]
        case "deal_started":
            return ["", step.write.heading(f"Deal {step.event['deal']}")]
        case "game_ended":
            return [""]
    return []


def _title(game: Game) -> str:
    practice = "practice " if game.practice else ""
    return f"{game.variant.title}, {practice}game {printable(game.id, MAX_NAME_LENGTH)}"


class _NameColumn:
    """The movers' names, padded to one width. They are worked out again when the seats change."""

    def __init__(self, write: Formatter) -> None:
        self._write = write
        self._seats: object = None
        self._names: list[str] = []
        self._width = 0

    def beside(self, step: Step, before: Step) -> str:
        """The name at the start of a turn, and as many blanks for the rest of it."""
        if (seats := before.game.seats) is not self._seats:
            names = [
                ("stand-in for " if seat.resigned else "") + seat_name(number, seat)
                for number, seat in enumerate(seats)
            ]
            self._seats, self._width = seats, max(map(self._write.width, names))
            self._names = [
                self._write.styled(name, bold=True) + " " * (self._width - self._write.width(name))
                for name in names
            ]
        seat: int = step.event["seat"]
        goes_on = before.event.get("seat") == seat and before.event["type"] != "player_resigned"
        return " " * self._width if goes_on else self._names[seat]
