"""`rommi serve`: everything on one machine."""

from contextlib import suppress
from pathlib import Path

import click

from rommi.server.processes.serve import run_server

from ..options.server import data_option, host_option, port_option


@click.command()
@host_option
@port_option
@data_option
@click.option(
    "--salvage",
    is_flag=True,
    help="If the data is damaged, keep a copy of it, and start with what can be read.",
)
def serve(host: str, port: int, data: Path, salvage: bool) -> None:
    """Run Redis, the API, a worker and the dispatcher."""
    run_server(host, port, data, salvage=salvage, on_ready=_announce)


def _announce(url: str) -> None:
    with suppress(OSError):  # Standard output may be a file on a full disk.
        click.echo(f"Rommi is at {url} (the API: {url}/docs). Ctrl-C stops it.")
