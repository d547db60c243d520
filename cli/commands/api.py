"""`rommi api`: the HTTP part alone."""

import click

from rommi.server.processes.api import run_api

from ..options.server import host_option, port_option


@click.command()
@host_option
@port_option
def api(host: str, port: int) -> None:
    """Run the API alone, on the Redis at ROMMI_REDIS_URL."""
    run_api(host, port, on_listening=lambda url: click.echo(f"The Rommi API is at {url}"))
