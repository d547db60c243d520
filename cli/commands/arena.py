"""`rommi arena`: play bots against each other, with no server."""

import json
import os
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from ..bots.arena.contest import Contest
from ..bots.arena.schedule import results
from ..bots.arena.standings import Standings
from ..bots.forfeits import ForfeitFolder, forfeits_option
from ..bots.rule_options import VARIANT, check_table, rule_option
from ..terminal.plain_text import plain_console, printable


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--variant", type=VARIANT, default="rummy", show_default=True)
@rule_option
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", default="0", show_default=True, help="The same seed deals the same cards.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes.  [default: one per core]")
@click.option(
    "--move-seconds",
    type=click.FloatRange(0, min_open=True),
    default=10,
    show_default=True,
    help="A bot that takes longer for a move forfeits.",
)
@forfeits_option
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(jobs: int | None, forfeits_folder: Path, as_json: bool, **terms: Any) -> None:
    """Play bots against each other, and report how often each wins.

    A BOT is a built-in name (random, greedy, expert) or a Python file with a function
    choose(game, events). Each takes one seat, and the same cards are played from every seat.

    A bot that raises, hangs or plays an illegal move forfeits that game.
    """
    contest = Contest(**terms)
    check_table(contest.variant, contest.rules, len(contest.bots))
    standings = Standings(contest)
    try:
        _play(contest, jobs or _cores(), standings, forfeits_folder)
    except KeyboardInterrupt:
        if standings.games:
            _report(standings, as_json)
        raise SystemExit(130) from None
    _report(standings, as_json)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(contest: Contest, jobs: int, standings: Standings, forfeits_folder: Path) -> None:
    console = plain_console(stderr=True)
    forfeits = ForfeitFolder(forfeits_folder, console)
    columns = MofNCompleteColumn(), "games", BarColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_interactive)
    with bar, closing(results(contest, jobs)) as ended:
        played = bar.add_task("", total=contest.games)
        for result in ended:
            standings.add(result)
            bar.advance(played)
            for each in result.forfeits:
                bot, where = contest.bots[each.entry], f"game {result.game + 1}"
                forfeits.report(bot, where, each.reason, each.game, each.events)


def _report(standings: Standings, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(standings.as_json()))
        return
    contest, console = standings.contest, plain_console()
    terms = [contest.variant, *(f"{name}={value}".lower() for name, value in contest.rules.items())]
    games = "1 game" if standings.games == 1 else f"{standings.games:,} games"
    console.print(f"{games} of {', '.join(terms)}, seed {printable(contest.seed)}\n")
    console.print(standings.as_table())
