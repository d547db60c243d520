"""The results as text."""

from rich import box
from rich.table import Column, Table

from rommi.domain.game import Json
from rommi.domain.plain_text import printable

from ..terminal.console import plain_console
from . import wording


def print_report(report: Json) -> None:
    console = plain_console()
    if not console.is_terminal:
        console.width = 1000  # A file keeps each row on one line.
    console.print(f"{wording.headline(report)}\n")
    console.print(_standings(report))
    if "cross_table" in report:
        console.print("\nWins of each row against each column")
        console.print(_cross_table(report, console.width))
    for name, reasons in wording.forfeits(report):
        console.print("\n  ".join([f"\n{name} forfeited", *reasons]))
    if "sprt" in report:
        console.print(f"\n{wording.verdict(report)}")


def _standings(report: Json) -> Table:
    ranks = ["rank"] if "cross_table" in report else []
    columns = [*map(_numbers, ranks), Column("bot", overflow="fold")]
    table = Table(*columns, *map(_numbers, wording.HEADINGS), box=box.SIMPLE, show_edge=False)
    for _, bot in wording.ranked(report):
        rank = [str(bot["rank"])] if ranks else []
        table.add_row(*rank, printable(bot["name"]), *wording.figures(bot))
    return table


def _numbers(heading: str) -> Column:
    return Column(heading, justify="right", no_wrap=True)


def _cross_table(report: Json, width: int) -> str:
    """Columns that do not fit in the width go on in further blocks."""
    order = [entry for entry, _ in wording.ranked(report)]
    labels = [""] + [
        f"{row:>3} {printable(report['bots'][entry]['name'])}" for row, entry in enumerate(order, 1)
    ]
    columns = [
        [str(number), *(wording.cross_table_cell(report, entry, opponent) for entry in order)]
        for number, opponent in enumerate(order, 1)
    ]
    left, cell = max(map(len, labels)), 2 + max(len(text) for each in columns for text in each)
    at_once, lines = max((width - left) // cell, 4), []
    for first in range(0, len(columns), at_once):
        lines.append("")
        for label, *cells in zip(labels, *columns[first : first + at_once], strict=True):
            lines.append(label.ljust(left) + "".join(text.rjust(cell) for text in cells))
    return "\n".join(lines)
