"""`rommi verify`: prove finished games and tournaments from their records."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from rommi.domain import audit
from rommi.domain.audit.record import kind_of
from rommi.domain.audit.tournaments import verify_tournament
from rommi.domain.game import Game, Json
from rommi.domain.game.seating import ENTROPY

from ..records.progress import ReadingProgress
from ..records.sources import Source, SourceError, sources_named
from ..records.verdicts import JsonVerdicts, Verdicts


def _commitment(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise click.BadParameter("A commitment is 64 hex digits.")
    return text


def _entropy(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    entropy = [part.strip() for text in texts for part in text.split(",")]
    if not all(map(ENTROPY.fullmatch, entropy)):
        raise click.BadParameter("Entropy is 1 to 64 of A-Z, a-z, 0-9, _ and -.")
    return entropy


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE|URL|-]...")
@click.option("--keys", metavar="FILE|URL", help="The reply of /v1/keys, to check the signature.")
@click.option(
    "--commitment", metavar="HEX", callback=_commitment, help="The commitment that you noted."
)
@click.option(
    "--entropy",
    metavar="TEXT",
    multiple=True,
    callback=_entropy,
    help="Entropy that you added. Repeatable.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each record.")
def verify(
    names: tuple[str, ...],
    keys: str | None,
    commitment: str | None,
    entropy: list[str],
    as_json: bool,
) -> None:
    """Check records of finished games and tournaments, without trusting the server.

    Reads files with one record or many (NDJSON), a game's or a tournament's URL, or
    standard input. A tournament's results are checked against the games that are given with it.

    Exits with 0 if everything holds, 1 if a record is wrong, and 2 if an input is no record or
    needs a newer Rommi or a variant's package.
    """
    sources = sources_named(names)
    public_keys = None if keys is None else Source(keys).keys()
    with ReadingProgress(sources) as progress:
        verdicts = (JsonVerdicts if as_json else Verdicts)(progress.console_for_output())
        games: dict[str, Game] = {}
        tournaments: list[tuple[Source, Json]] = []  # They wait until all games have been read.
        for source, record in _records_in(sources, progress, verdicts):
            if kind_of(record) == "tournament":
                tournaments.append((source, record))
                continue
            with _unless_unknown(source, record, verdicts):
                report = audit.verify(record, public_keys, commitment, entropy)
                verdicts.add(source, report)
                if report.ok and report.state and report.state.created.fixture:
                    games[report.game] = report.state
        for source, record in tournaments:
            with _unless_unknown(source, record, verdicts):
                verdicts.add_tournament(source, verify_tournament(record, games, public_keys))
    verdicts.sum_up()
    raise SystemExit(verdicts.exit_code)


def _records_in(
    sources: Sequence[Source], progress: ReadingProgress, verdicts: Verdicts
) -> Iterator[tuple[Source, Json]]:
    for source in sources:
        try:
            for record in source.all_records(progress.bytes_read):
                yield source, record
                progress.records_done(verdicts.records)
        except SourceError as error:
            verdicts.add_unreadable(source, error)


@contextmanager
def _unless_unknown(source: Source, record: Json, verdicts: Verdicts) -> Iterator[None]:
    try:
        yield
    except audit.UnknownRules as unknown:
        kind = kind_of(record)
        problem = f"{kind.title()} {record[kind]:.64} is not checked. {unknown}"
        verdicts.add_unreadable(source, SourceError(source, problem))
