"""Redis's append-only files: a base, incremental files, and a manifest that lists them in order."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import hiredis

from rommi.domain.user_error import UserError

from .redis_binary import aof_checker

MANIFEST = "appendonly.aof.manifest"
_NAME = r"appendonly\.aof\.(\d+)\.(base|incr)\.(?:aof|rdb)"


@dataclass(frozen=True, order=True)
class AofFile:
    """Files sort in the order in which Redis loads them."""

    kind: str  # "base" or "incr"
    seq: int
    name: str

    @classmethod
    def named(cls, name: str) -> "AofFile | None":
        match = re.fullmatch(_NAME, name)
        return match and cls(match[2], int(match[1]), name)


def sizes(folder: Path) -> dict[AofFile, int]:
    """The files that exist, whether or not the manifest lists them."""
    found = (AofFile.named(path.name) for path in folder.glob("appendonly.aof.*"))
    return {file: (folder / file.name).stat().st_size for file in sorted(filter(None, found))}


def read_manifest(folder: Path) -> list[AofFile]:
    """The files that Redis would load, or none if the manifest is missing, cut or damaged."""
    try:
        text = (folder / MANIFEST).read_text(errors="replace")
    except FileNotFoundError:
        return []
    line = rf"file ({_NAME}) seq \d+ type ([bih])[ \w]*\n"  # Type h is waiting to be deleted.
    names = [match[1] for match in re.finditer(line, text) if match[4] != "h"]
    is_whole = re.fullmatch(rf"(?:{line}|#.*\n)*", text) and any(".incr." in each for each in names)
    return sorted(filter(None, map(AofFile.named, names))) if is_whole else []


def write_manifest(folder: Path) -> None:
    """List the newest base and every incremental file. Redis needs one of those to append to."""
    if not any(file.kind == "incr" for file in sizes(folder)):
        (folder / "appendonly.aof.1.incr.aof").touch()
    files = list(sizes(folder))
    bases = [file for file in files if file.kind == "base"]
    listed = [*bases[-1:], *files[len(bases) :]]
    lines = [f"file {file.name} seq {file.seq} type {file.kind[0]}\n" for file in listed]
    (folder / MANIFEST).write_text("".join(lines))


def blank_end_offset(folder: Path) -> None:
    """Blank the offset that Redis 8 notes in the manifest when it stops, for replicas.

    At its next start Redis would remove it by writing a new manifest, which needs room.
    """
    with suppress(OSError), (folder / MANIFEST).open("r+b") as manifest:
        text = re.sub(rb"endoffset \d+", lambda found: b" " * len(found[0]), manifest.read())
        os.pwrite(manifest.fileno(), text, 0)


def valid_length(path: Path) -> int:
    """How many bytes at the start of a file are whole commands and whole transactions."""
    size = path.stat().st_size
    if not size or path.suffix == ".rdb":  # Redis checks that format itself, and never cuts it.
        return size
    checker = aof_checker()
    report = subprocess.run([checker, path], capture_output=True, errors="replace").stdout
    if not (length := re.search(r"ok_up_to=(\d+)", report)):
        raise UserError(f"{checker} cannot check {path}. Run it on that file to see why.")
    return int(length[1])


def is_unfinished_write(tail: bytes) -> bool:
    """Whether these bytes are what a crash leaves: commands that break off, then perhaps zeros."""
    reader = hiredis.Reader()
    reader.feed(tail.rstrip(b"\0"))
    with suppress(hiredis.ProtocolError, TypeError, MemoryError):
        whole = list(iter(reader.gets, False))
        return not whole or (whole[0] == [b"MULTI"] and [b"EXEC"] not in whole)
    return False
