"""A measured figure, beside a peer or a baseline from the same run."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table


@dataclass(frozen=True)
class Figure:
    """`target` bounds the ratio of ours to the peer's: from below, unless `lower_is_better`."""

    what: str
    ours: float
    beside: float
    unit: str
    target: float | None = None
    peer: str = ""
    lower_is_better: bool = False

    @property
    def ratio(self) -> float:
        return self.ours / self.beside

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        return self.ratio <= self.target if self.lower_is_better else self.ratio >= self.target


def show(figures: Iterable[Figure]) -> None:
    table = Table("what", "ours", "beside", "unit", "ratio", "target", "met", box=None)
    for figure in figures:
        bound = "at most" if figure.lower_is_better else "at least"
        table.add_row(
            figure.what,
            _rounded(figure.ours),
            f"{_rounded(figure.beside)} {figure.peer}".strip(),
            figure.unit,
            f"{figure.ratio:.2f}",
            "" if figure.target is None else f"{bound} {figure.target:.2g}",
            {True: "yes", False: "NO", None: ""}[figure.met],
        )
    console = Console(markup=False)
    if not console.is_terminal:
        console.width = 160  # A log keeps each figure on one line.
    console.print(table)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
