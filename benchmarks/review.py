"""What a review costs, beside `expert` playing every seat of the same game.

Run as `python -m benchmarks.review`, it also fits the chances and checks the verdicts.
"""

import time
from collections.abc import Callable
from typing import Any

import click

from benchmarks.figures import Figure
from benchmarks.review_checks import calibration, luck, ordering
from benchmarks.review_fit import fit, fit_scale
from benchmarks.review_games import TABLES, fixtures, played
from benchmarks.review_playouts import playouts, takeovers
from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.game.events import DealStarted
from rommi.domain.game.logged_moves import move_starting
from rommi.domain.review import review

GAMES = 5
CHECKS = playouts, takeovers, ordering, calibration, luck
TASKS = {task.__name__: task for task in (fit, fit_scale, *CHECKS)}


def measure() -> list[Figure]:
    return [_cost(kind, lineup) for kind in TABLES for lineup in ("expert", "greedy")]


def _cost(kind: str, bot: str) -> Figure:
    ours = experts = 0.0
    for fixture in fixtures(kind, GAMES, "cost", [[bot]]):
        table = played(fixture)
        experts += _cpu_ms(_as_expert, table) / GAMES
        ours += _cpu_ms(review, table.log) / GAMES
    what = f"reviewing a game of {bot}, {kind}"
    return Figure(what, ours, experts, "ms of CPU", 3, "expert", lower_is_better=True)


def _as_expert(finished: Table) -> None:
    """Play the game again, with `expert` choosing a move at every position."""
    table = finished.at(
        next(seq for seq, _, event in finished.log if isinstance(event, DealStarted))
    )
    while not table.finished:
        BOTS["expert"].choose(table.view(table.turn), table.events(table.turn))
        table.play(move_starting(finished.log[table.version].event, table.state))


def _cpu_ms(work: Callable[[Any], object], argument: object) -> float:
    started = time.process_time()
    work(argument)
    return 1000 * (time.process_time() - started)


@click.command()
@click.argument("task", type=click.Choice(list(TASKS)))
@click.argument("size", type=click.IntRange(1))
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
def main(task: str, size: int, tables: tuple[str, ...]) -> None:
    """For each of the TABLES, or for all, SIZE counts games, or else positions for each length."""
    TASKS[task](size, tables or [*TABLES])
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
