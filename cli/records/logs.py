"""The verified logs of many records."""

from collections.abc import Callable, Iterator, Sequence

import click

from rommi.domain.audit import Fault, UnknownRules, entries_of
from rommi.domain.game.events import Entry
from rommi.domain.plain_text import printable

from .progress import ReadingProgress
from .sources import Source, SourceError


def logs_in(
    sources: Sequence[Source],
    progress: ReadingProgress,
    only: str | None = None,
    skip: Callable[[SourceError], None] | None = None,
) -> Iterator[list[Entry]]:
    """Of all games, or of those whose id is `only`.

    A wrong record stops the command. So does one with unknown rules, unless there is a `skip`.
    """
    count = 0
    for source in sources:
        for record in source.records(progress.bytes_read):
            game = f"Game {printable(record['game'], 64)}"
            try:
                if only in (None, record["game"]):
                    yield entries_of(record)
            except UnknownRules as unknown:
                error = SourceError(source, f"{game} cannot be read. {unknown}")
                if not skip:
                    raise error from None
                skip(error)
            except Fault as fault:
                problem = f"{source}: {game} is wrong. {fault}"
                raise click.ClickException(printable(problem)) from None
            progress.records_done(count := count + 1)
