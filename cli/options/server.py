"""Options that several commands share."""

import os
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path


class Setting(click.Option):
    """Its help shows the default that is in force, which may be its environment variable's."""

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        if value := self.resolve_envvar_value(ctx):
            extra["default"] = f"{value}, from {self.envvar}"
        return extra


class Port(click.IntRange):
    """A bad ROMMI_PORT is reported like any other bad setting, not as a misuse of --port."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            if value != os.environ.get("ROMMI_PORT"):
                raise
            detail = f"ROMMI_PORT: {value!r} is not a port number, 0 to 65535."
            raise click.ClickException(detail) from None


host_option = click.option(
    "--host",
    cls=Setting,
    envvar="ROMMI_HOST",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on.",
)
port_option = click.option(
    "--port",
    cls=Setting,
    envvar="ROMMI_PORT",
    type=Port(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
data_option = click.option(
    "--data",
    cls=Setting,
    envvar="ROMMI_DATA",
    type=click.Path(path_type=Path),
    default=user_data_path("rommi"),
    show_default=True,
    metavar="DIR",
    help="The data folder.",
)
