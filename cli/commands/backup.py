"""`rommi backup`: save everything to one file."""

import sys
from functools import partial
from pathlib import Path

import click

from rommi.domain.audit import SigningKey
from rommi.domain.plain_text import counted, printable
from rommi.domain.services.backup.backup_file import piping, writing
from rommi.domain.services.backup.save import Backup
from rommi.domain.store import Store

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.operator_progress import Terminal


@click.command()
@click.argument("file", type=click.Path(readable=False))
@data_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: str, data: Path, force: bool) -> None:
    """Save players, games, tournaments, keys and the operator's acts to FILE, a ZIP archive.

    Reads the data folder, or the Redis at ROMMI_REDIS_URL. The server may be running.
    Keep FILE secret: it has the signing key and the cards of unfinished games.
    If FILE is -, the backup goes to standard output.

    Exits with 1 if a log cannot be read. All the others are saved even so.
    """
    if (piped := file == "-") and sys.stdout.isatty():
        raise click.ClickException("A backup is not for a terminal. Pipe it, or name a file.")
    output = piping(sys.stdout.buffer) if piped else writing(Path(file), force=force)
    location = DataLocation(data)
    with location.opened() as store, output as writer, Terminal() as terminal:
        key = _signing_key(location, store)
        (done := Backup(store, key, terminal)).write_to(writer)
    say = partial(click.echo, err=piped)
    besides = f", {counted(done.tournaments, 'tournament')}" if done.tournaments else ""
    say(
        f"Saved {counted(done.games, 'game')}{besides} and {counted(done.players, 'player')} "
        f"from {location} to {'standard output' if piped else printable(file)}, "
        f"with {'the' if key else 'no'} signing key."
    )
    if location.settings.signing_key:
        say("ROMMI_SIGNING_KEY is a setting, and is not in a backup. Keep it yourself.")
    if done.damaged:
        raise click.ClickException(f"The backup lacks {counted(done.damaged, 'damaged item')}.")


def _signing_key(location: DataLocation, store: Store) -> SigningKey | None:
    """With an outside Redis, the folder's key may belong to another server: leave it out."""
    if not location.folder.key_file.exists():
        return None
    key = location.folder.signing_key()
    is_ours = location.settings.redis_url is None or key.key_id in store.public_keys.all()
    return key if is_ours else None
