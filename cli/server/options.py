"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

host_option = click.option(
    "--host",
    envvar="ROMMI_HOST",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on.",
)
port_option = click.option(
    "--port",
    envvar="ROMMI_PORT",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
data_option = click.option(
    "--data",
    envvar="ROMMI_DATA",
    type=click.Path(path_type=Path),
    default=user_data_path("rommi"),
    show_default=True,
    metavar="DIR",
    help="The data folder.",
)
