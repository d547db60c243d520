"""Hashes of the bots' files, by which a resumed run knows that they are the same bots."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from ..runner.names import built_in, command_for, is_program
from ..runner.sandbox import own_folders
from .contest import Contest


def file_hashes(contest: Contest, records: Path) -> dict[str, str]:
    """By path."""
    hashes = {}
    for bot in contest.bots:
        for path in _files_of(bot, contest.sandbox_mb is not None, records):
            if path.is_file() and os.access(path, os.R_OK):
                with path.open("rb") as file:
                    hashes[os.path.relpath(path)] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def _files_of(bot: str, is_sandboxed: bool, records: Path) -> Iterator[Path]:
    """Those that it names. In a sandbox, where it cannot write, also all in a folder of its own."""
    if built_in(bot):
        return
    words = command_for(bot) if is_program(bot) else command_for(bot)[-1:]
    yield from map(Path, filter(os.path.isfile, words))
    for folder in own_folders(words) if is_sandboxed else ():
        if Path.cwd() in folder.parents and folder not in records.resolve().parents:
            yield from (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
