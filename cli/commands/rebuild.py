"""`rommi rebuild`: make all projections again from the logs."""

from pathlib import Path

import click

from rommi.domain.archive import Archive, pairing
from rommi.domain.plain_text import counted
from rommi.domain.services.maintenance.rebuild import Rebuild
from rommi.domain.store import Store

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.operator_progress import Terminal


@click.command()
@data_option
@click.option(
    "--salvage",
    is_flag=True,
    help="If the archive is lost or incomplete, take it as it is, and forget the games it lacks.",
)
def rebuild(data: Path, salvage: bool) -> None:
    """Remake lists, due work, snapshots, checkpoints and ratings from the logs.

    Works on the data folder, or on the Redis at ROMMI_REDIS_URL. The server may be running.

    Exits with 1 if a log cannot be read. All the others are rebuilt even so.
    """

    def prepare(store: Store, archive: Archive | None) -> None:
        if salvage:
            lost = counted(pairing.salvage(store, archive), "game")
            click.echo(f"Forgot {lost} that the archive lacks.")
        pairing.adopt(store, archive)

    location = DataLocation(data)
    with location.opened(prepare=prepare) as store, Terminal() as terminal:
        (done := Rebuild(store, terminal)).run()
    besides = f" and {counted(done.tournaments, 'tournament')}" if done.tournaments else ""
    click.echo(
        f"Rebuilt {counted(done.games, 'game')}{besides} in {location}: rated {done.rated:,}, "
        f"and removed {counted(done.removed, 'stale listing')}."
    )
    if done.damaged:
        raise click.ClickException(f"{counted(done.damaged, 'log')} could not be rebuilt.")
