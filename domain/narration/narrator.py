"""The layout: each event beside its `seq`, and each turn under its player's name."""

from collections.abc import Generator, Iterable, Iterator, Sequence

from ..game import Game, Json, Viewer, event_view, replay
from ..game.events import Entry
from ..plain_text import printable
from .formatting import MAX_NAME_LENGTH, Formatter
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
    last = yield from narrate_from(None, log[:stop_at], viewer, write or Formatter(), len(log))
    if stop_at is not None and last is not None:
        yield ""
        yield from describe_position(last)


def narrate_from(
    game: Game | None, entries: Iterable[Entry], viewer: Viewer, write: Formatter, version: int
) -> Generator[str, None, Step | None]:
    """Tells the entries that follow a state, in a log of `version` events. Returns the last."""
    names, margin, step = _NameColumn(write), len(str(version)), None
    for entry in entries:
        previous: Json = step.event if step else {}
        step = Step(event_view(entry, viewer), replay([entry], game), viewer, write)
        seq = write.styled(f"{entry.seq:>{margin}}  ", dim=True)
        if game and (words := describe_move(step)):
            yield f"{seq}{names.beside(step.event['seat'], game, previous)} {words}"
        else:
            yield from _heading(step)
            first, *rest = describe_table_event(step)
            yield seq + first
            yield from (" " * (margin + 2) + line for line in rest)
        game = step.game
    return step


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

    def beside(self, mover: int, game: Game, previous: Json) -> str:
        """The name at the start of a turn, and as many blanks for the rest of it."""
        if (seats := game.seats) is not self._seats:
            names = [
                ("stand-in for " if seat.resigned else "") + self._write.seat(number, seat)
                for number, seat in enumerate(seats)
            ]
            self._seats, self._width = seats, max(map(self._write.width, names))
            self._names = [
                self._write.styled(name, bold=True) + " " * (self._width - self._write.width(name))
                for name in names
            ]
        goes_on = previous.get("seat") == mover and previous["type"] != "player_resigned"
        return " " * self._width if goes_on else self._names[mover]
