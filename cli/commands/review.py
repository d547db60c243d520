"""`rommi review`: where a game went wrong, and how good the cards were."""

import json
from itertools import chain, islice

import click

from rommi.domain import review as reviews
from rommi.domain.plain_text import printable

from ..records.logs import logs_in
from ..records.progress import ReadingProgress
from ..records.review.attempt import Reviewer
from ..records.review.game import print_review
from ..records.review.players import print_summaries, tallies
from ..records.sources import sources_named
from ..terminal.console import plain_console


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE|URL|-]...")
@click.option("--game", metavar="ID", help="Review this game out of many.")
@click.option("--player", metavar="NAME|ID", help="Sum up this player's games.")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="List only this seat's errors.")
@click.option(
    "--grade",
    type=click.Choice(list(reviews.GRADES), case_sensitive=False),
    default="mistake",
    show_default=True,
    help="List the decisions of this grade or worse.",
)
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print a line of JSON for each game, or with --player for that player.",
)
def review(
    names: tuple[str, ...],
    game: str | None,
    player: str | None,
    seat: int | None,
    grade: str,
    as_json: bool,
) -> None:
    """Find the mistakes in a finished game, and measure each seat's luck.

    Reads files with one record or many (NDJSON), a game's URL, or standard input. Many games are
    summed up for each player.

    Exits with 1 if a record is wrong, 2 if an input is no record, and 3 if a game could not be
    reviewed.
    """
    sources, console = sources_named(names), plain_console()
    reviewer = Reviewer()
    with ReadingProgress(sources) as progress:
        logs = logs_in(sources, progress, game, reviewer.skip)
        first = list(islice(logs, 1 if game else 2))
        if not first and reviewer.exit_code:
            raise SystemExit(reviewer.exit_code)
        if not first:
            raise click.UsageError(f"There is no record of the game {printable(str(game), 64)}.")
        logs = chain(first, [] if game else logs)
        is_summary = player is not None or len(first) > 1
        if seat is not None and (is_summary or as_json):
            raise click.UsageError("--seat is for the list of one game's errors. --game picks one.")
        if as_json and player is None:
            for log in logs:
                click.echo(json.dumps(reviewer.review(log)))
            raise SystemExit(reviewer.exit_code)
        summaries = (
            [each.summary() for each in tallies(logs, player, reviewer)] if is_summary else []
        )
    if not is_summary:
        if (only := reviewer.review(first[0]))["status"] == "failed":
            raise SystemExit(reviewer.exit_code)
        if seat is not None and seat >= len(only["seats"]):
            last = len(only["seats"]) - 1
            raise click.BadParameter(f"This game has seats 0 to {last}.", param_hint="--seat")
        print_review(console, first[0], only, seat, grade)
    elif not summaries and not reviewer.exit_code:
        who = "Nobody" if player is None else f"Nobody called {printable(player, 64)}"
        raise click.UsageError(f"{who} was dealt a hand in these games.")
    elif as_json:
        click.echo("".join(f"{json.dumps(each)}\n" for each in summaries), nl=False)
    elif summaries:
        print_summaries(console, summaries)
    raise SystemExit(reviewer.exit_code)
