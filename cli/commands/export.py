"""`rommi export`: turn records into a Parquet file with one row for each decision."""

from pathlib import Path

import click

from rommi.domain.plain_text import printable
from rommi.domain.whole_file import whole_file

from ..records.logs import logs_in
from ..records.progress import ReadingProgress
from ..records.sources import sources_named


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE|URL|-]...")
@click.argument(
    "output", metavar="POSITIONS.parquet", type=click.Path(path_type=Path, readable=False)
)
@click.option("--force", is_flag=True, help="Replace POSITIONS.parquet if it exists.")
def export(names: tuple[str, ...], output: Path, force: bool) -> None:
    """Write one row for each decision in records of finished games, as Parquet.

    Reads files with one record or many (NDJSON), a game's URL, or standard input.

    Exits with 1 if a record is wrong, and 2 if an input is no record. Nothing is written then.
    """
    _require_parquet_name(output)
    sources = sources_named(names)
    try:
        from rommi.learning.export import write_parquet
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"Exporting needs {error.name}, which is in the extra rommi[learning]. "
            "In Rommi's source folder, run: pip install '.[learning]'"
        ) from None
    with whole_file(output, "export", force=force) as file, ReadingProgress(sources) as progress:
        rows = write_parquet(logs_in(sources, progress), file)
    click.echo(printable(f"Wrote {rows:,} decision{'s' * (rows != 1)} to {output}."))


def _require_parquet_name(path: Path) -> None:
    name = printable(str(path))
    # If the output is forgotten, the last input stands in its place, and must not be replaced.
    if path.suffix.lower() not in (".parquet", ".parq", ".pq"):
        raise click.UsageError(
            f"The last argument is the file to write, such as positions.parquet, not {name}."
        )
