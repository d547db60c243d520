"""The `rommi` command. A subcommand is imported when it is called, so each loads only its own."""

from importlib import import_module
from typing import Any

import click

from rommi.domain.user_error import UserError

COMMANDS = (
    "serve",
    "api",
    "worker",
    "dispatcher",
    "verify",
    "replay",
    "review",
    "export",
    "arena",
    "bot",
    "admin",
    "audit",
    "rebuild",
    "backup",
    "restore",
)


class LazyGroup(click.Group):
    """Finds the command NAME as the function NAME in `commands/NAME.py`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"rommi.cli.commands.{cmd_name}"), cmd_name)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().main(*args, **kwargs)
        except UserError as error:
            click.echo(f"Error: {error}", err=True)
            raise SystemExit(error.exit_code) from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rommi")
def rommi() -> None:
    """A Rummy server, and the tools to check its games and to run bots."""
