"""`rommi export`: turn records into a Parquet file with one row for each decision."""

from importlib.util import find_spec

import click


@click.command()
def export() -> None:
    """Write one row for each decision in records of finished games, as Parquet."""
    if find_spec("pyarrow") is None:
        raise click.ClickException("Exporting needs an extra: pip install 'rommi[learning]'")
