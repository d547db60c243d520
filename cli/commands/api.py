"""`rommi api`: the HTTP part alone."""

import os

import click

from rommi.server.http import http_server
from rommi.server.http.listener import listen, url_of
from rommi.server.wiring import start_part

from ..options.server import host_option, port_option


@click.command()
@host_option
@port_option
def api(host: str, port: int) -> None:
    """Run the API alone, on the Redis at ROMMI_REDIS_URL."""
    settings, store = start_part("api")
    store.close()
    listener = listen(host, port)
    listener.set_inheritable(True)
    click.echo(f"The Rommi API is at {url_of(listener)}")
    command = http_server.command(listener.fileno(), settings)
    os.execv(command[0], command)
