"""`rommi restore`: add what a backup has."""

import sys
from contextlib import closing
from pathlib import Path

import click

from rommi.domain.archive import pairing
from rommi.domain.audit import SigningKey
from rommi.domain.plain_text import counted
from rommi.domain.services.backup.backup_file import BackupReader
from rommi.domain.services.backup.restore import Restore, check_whole
from rommi.server.data.data_folder import DataFolder

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.operator_progress import Terminal


@click.command()
@click.argument("file", type=click.Path(readable=False))
@data_option
def restore(file: str, data: Path) -> None:
    """Add everything in the backup FILE that is not there yet.

    Writes to the data folder, or to the Redis at ROMMI_REDIS_URL. The server may be running.
    It checks the whole file first, and is safe to run again. What is there already stays, but
    the backup's deletions take effect, and so do acts of `rommi admin` that the store lacks.
    If FILE is -, it reads standard input. A backup from a pipe is held in memory, up to 2 GiB.
    """
    if file == "-" and sys.stdin.isatty():
        raise click.ClickException("Standard input is a terminal. Pipe a backup in, or name one.")
    source = sys.stdin.buffer if file == "-" else Path(file)
    location = DataLocation(data)
    with closing(BackupReader(source)) as reader, Terminal() as terminal:
        signing_key = check_whole(reader, terminal)
        with location.opened(create=True, prepare=pairing.adopt) as store:
            if signing_key:
                _restore_key(signing_key, location.folder, terminal)
            (done := Restore(reader, store, terminal)).run()
    tallies = done.tallies.items()
    added = ", ".join(counted(tally.added, thing) for thing, tally in tallies)
    click.echo(f"Restored to {location}: {added}.")
    if skipped := [counted(tally.skipped, thing) for thing, tally in tallies if tally.skipped]:
        click.echo(f"Skipped what was there already: {', '.join(skipped)}.")


def _restore_key(key: SigningKey, folder: DataFolder, terminal: Terminal) -> None:
    if not folder.key_file.exists():
        folder.adopt_key(key)
        terminal.say(f"Restored the signing key {key.key_id} to {folder.key_file}.")
    elif folder.signing_key().key_id != key.key_id:
        terminal.say(f"Skipped the signing key {key.key_id}: {folder.key_file} has another.")
