"""`rommi replay`: a finished game turn by turn."""

from itertools import islice

import click

from rommi.domain.audit import Fault, UnknownRules, entries_of
from rommi.domain.game import Json, Viewer
from rommi.domain.narration import narrate
from rommi.domain.plain_text import printable

from ..records.sources import Source, SourceError, sources_named
from ..terminal.console import plain_console
from ..terminal.formatter import TerminalFormatter


@click.command()
@click.argument("name", required=False, metavar="[FILE|URL|-]")
@click.option(
    "--seat",
    default="all",
    show_default=True,
    metavar="N|all|none",
    help="Show what this seat saw, all cards, or what a spectator saw.",
)
@click.option("--at", type=int, metavar="SEQ", help="Stop after this event and show the table.")
@click.option("--game", metavar="ID", help="The game to show from a file of many records.")
def replay(name: str | None, seat: str, at: int | None, game: str | None) -> None:
    """Print a finished game, turn by turn.

    Reads a record from a file, a game's URL, or standard input. A record that breaks the rules
    is not shown.
    """
    [source] = sources_named([] if name is None else [name])
    record = _only_record(source) if game is None else _record_of(game, source)
    try:
        log = entries_of(record)
    except UnknownRules as unknown:
        raise SourceError(source, str(unknown)) from None
    except Fault as fault:
        raise click.ClickException(printable(f"{source}: The record is wrong. {fault}")) from None
    viewer = _viewer(seat, len(record["events"][0]["seats"]))
    if at is not None and not 1 <= at <= len(log):
        raise click.BadParameter(f"This game has seq 1 to {len(log)}.", param_hint="--at")
    console = plain_console()
    signs = console.is_terminal and console.encoding.startswith("utf")
    colour = console.color_system is not None and not console.no_color
    lines = narrate(log, viewer, TerminalFormatter(suit_signs=signs, colour=colour), stop_at=at)
    console.file.writelines(f"{line}\n" for line in lines)
    console.file.flush()  # Here, where click knows what to do about a closed pipe.


def _only_record(source: Source) -> Json:
    first, *others = islice(source.records(), 2)
    if others:
        example = printable(first["game"], 64)
        raise SourceError(source, f"It has several records. Choose one, as in --game {example}.")
    return first


def _record_of(game: str, source: Source) -> Json:
    for record in source.records():
        if record["game"] == game:
            return record
    raise SourceError(source, f"It has no record of the game {game}.")


def _viewer(seat: str, seats: int) -> Viewer:
    viewers: dict[str, Viewer] = {str(number): number for number in range(seats)}
    viewers |= {"all": "all", "none": None}
    try:
        return viewers[seat.strip().lower()]
    except KeyError:
        raise click.BadParameter(
            f"Give one of {', '.join(viewers)}.", param_hint="--seat"
        ) from None
