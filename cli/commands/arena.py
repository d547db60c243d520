"""`rommi arena`: play bots against each other, with no server."""

import json
import os
import secrets
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn

from rommi.arena.contests.contest import Contest
from rommi.arena.contests.journal import Journal, open_journal
from rommi.arena.contests.loading import check_names
from rommi.arena.contests.run import Stopped, play, sandbox_for
from rommi.arena.contests.standings import Standings
from rommi.arena.forfeits import ForfeitFolder
from rommi.arena.runner import Sandbox
from rommi.domain.plain_text import printable

from ..options.bot_process import forfeits_option, process_options, sandbox_memory
from ..options.rules import VARIANT, check_table, rule_option
from ..standings.page import page
from ..standings.terminal import print_report
from ..terminal.progress_bar import ProgressBar

GAMES, SPRT_GAMES = 100, 20_000
SPRT_MARGIN = 5
MIN_SAFE_SEED = 16

FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--variant", type=VARIANT, default="rummy", show_default=True)
@rule_option
@click.option(
    "--games",
    type=click.IntRange(1),
    help=f"In a round robin, for each pairing.  [default: {GAMES}; with --sprt, {SPRT_GAMES:,}]",
)
@click.option(
    "--seed",
    help="The same seed deals the same cards.  "
    "[default: 0; with --round-robin or --sandbox, a random secret]",
)
@click.option("--round-robin", is_flag=True, help="Every bot plays every other, two at a table.")
@click.option("--sprt", is_flag=True, help="Stop once it is clear if the first bot is the better.")
@click.option(
    "--sprt-margin",
    type=click.FloatRange(0, 50, min_open=True, max_open=True),
    help=f"The lead that --sprt must not miss, in points above 50%.  [default: {SPRT_MARGIN}]",
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at once.  [default: one per core]")
@process_options(move_seconds=10)
@forfeits_option
@click.option("--records", type=FILE, help="Save every game's record here, one on each line.")
@click.option("--resume", is_flag=True, help="Go on with the run that wrote --records.")
@click.option("--html", type=FILE, help="Write the results here too, as one page.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(
    jobs: int | None,
    forfeits_folder: Path,
    records: Path | None,
    resume: bool,
    html: Path | None,
    as_json: bool,
    **terms: Any,
) -> None:
    """Play bots against each other, and report how often each wins.

    A BOT is a built-in name (random, greedy, expert), a Python file with a function
    choose(game, events), or exec:COMMAND for a program in any language. Each takes one seat, and
    the same cards are played from every seat.

    A bot that raises, hangs, exits or plays an illegal move forfeits that game.
    """
    _check_files(records, resume, html)
    contest = _contest(**terms)
    sandbox = sandbox_for(contest, records)
    with open_journal(records, contest, resume) if records else nullcontext() as journal:
        standings = Standings(journal.contest if journal else contest)
        for games in journal.earlier_rounds if journal else ():
            standings.add(games)
        try:
            if not standings.finished:
                _play(standings, sandbox, journal, jobs or _cores(), forfeits_folder)
        except Stopped as stopped:
            if journal:
                click.echo("Stopped. The same command with --resume goes on from here.", err=True)
            raise SystemExit(stopped.exit_code) from None
        finally:
            if standings.games:
                _report(standings, as_json, html)


def _play(
    standings: Standings, sandbox: Sandbox | None, journal: Journal | None, jobs: int, folder: Path
) -> None:
    bar = ProgressBar(MofNCompleteColumn(), TextColumn("games"), BarColumn(), TimeRemainingColumn())
    task = bar.add_task("", total=standings.total_games, completed=standings.games)
    say = bar.console.print

    def show_progress() -> None:
        bar.update(task, completed=standings.games)

    with bar:
        play(standings, sandbox, journal, jobs, ForfeitFolder(folder, say), say, show_progress)


def _check_files(records: Path | None, resume: bool, html: Path | None) -> None:
    if resume and not records:
        raise click.UsageError("--resume needs the --records FILE of the run that was stopped.")
    if html and not os.access(html.parent, os.W_OK):
        problem = f"{printable(str(html.parent))} is no folder that you can write to."
        raise click.BadParameter(problem, param_hint="--html")
    if html and records and html.resolve() == records.resolve():
        raise click.UsageError("--html and --records need different files.")


def _contest(
    games: int | None,
    seed: str | None,
    sprt: bool,
    sprt_margin: float | None,
    sandbox: bool,
    memory_mb: int | None,
    **terms: Any,
) -> Contest:
    bots, round_robin = terms["bots"], terms["round_robin"]
    if sprt and (round_robin or len(bots) != 2):
        raise click.UsageError("--sprt compares two bots, the new one first, in no round robin.")
    if round_robin and len(bots) < 2:
        raise click.UsageError("A round robin needs two bots or more.")
    if sprt_margin and not sprt:
        raise click.UsageError("--sprt-margin is for --sprt.")
    secret_seed = seed is None and (round_robin or sandbox)
    if seed is None:
        seed = secrets.token_hex(16) if secret_seed else "0"
    elif (round_robin or sandbox) and len(seed) < MIN_SAFE_SEED:
        click.echo("A bot could guess this --seed. Leave it out to get a secret one.", err=True)
    contest = Contest(
        games=games or (SPRT_GAMES if sprt else GAMES),
        seed=seed,
        secret_seed=secret_seed,
        sprt_margin=(sprt_margin or SPRT_MARGIN) if sprt else None,
        sandbox_mb=sandbox_memory(sandbox, memory_mb),
        **terms,
    )
    check_table(contest.variant, contest.rules, contest.seats)
    check_names(bots)
    return contest


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _report(standings: Standings, as_json: bool, html: Path | None) -> None:
    report = standings.as_json()
    if as_json:
        click.echo(json.dumps(report))
    else:
        print_report(report)
    if html:
        try:
            html.write_text(page(report), encoding="utf-8")
        except OSError as error:
            raise click.FileError(str(html), error.strerror) from None
