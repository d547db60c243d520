"""`rommi export`: turn records into Parquet files with one row for each decision or deal."""

from contextlib import nullcontext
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
@click.option(
    "--deals",
    metavar="DEALS.parquet",
    type=click.Path(path_type=Path, readable=False),
    help="Also write one row for each deal, with how it ended.",
)
@click.option("--force", is_flag=True, help="Replace the files if they exist.")
def export(names: tuple[str, ...], output: Path, deals: Path | None, force: bool) -> None:
    """Write one row for each decision in records of finished games, as Parquet.

    Reads files with one record or many (NDJSON), a game's URL, or standard input.

    Exits with 1 if a record is wrong, and 2 if an input is no record. Nothing is written then.
    """
    # If a file is forgotten, an input stands in its place, and must not be replaced.
    _require_parquet_name(output, "The last argument is the file to write, such as positions")
    if deals:
        _require_parquet_name(deals, "--deals takes the file to write, such as deals")
        if deals.resolve() == output.resolve():
            raise click.UsageError("The decisions and --deals need different files.")
    sources = sources_named(names)
    try:
        from rommi.learning.export import write_parquet
    except ModuleNotFoundError as error:
        raise click.UsageError(
            f"Exporting needs {error.name}, which is in the extra rommi[learning]. "
            "In Rommi's source folder, run: pip install '.[learning]'"
        ) from None
    with (
        whole_file(deals, "export", force=force) if deals else nullcontext() as deals_file,
        whole_file(output, "export", force=force) as file,
        ReadingProgress(sources) as progress,
    ):
        rows, dealt = write_parquet(logs_in(sources, progress), file, deals_file)
    click.echo(printable(f"Wrote {rows:,} decision{'s' * (rows != 1)} to {output}."))
    if deals:
        click.echo(printable(f"Wrote {dealt:,} deal{'s' * (dealt != 1)} to {deals}."))


def _require_parquet_name(path: Path, advice: str) -> None:
    if path.suffix.lower() not in (".parquet", ".parq", ".pq"):
        raise click.UsageError(f"{advice}.parquet, not {printable(str(path))}.")
