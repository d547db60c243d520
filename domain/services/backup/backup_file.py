"""The backup format: a ZIP archive of JSON lines, with a manifest that counts them."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Generic, NamedTuple, TypeVar

import msgspec

from ...game.times import format_time
from ...plain_text import printable
from ...store.admin_log import Act
from ...store.backup import (
    PublicKey,
    StoredGame,
    StoredInvitation,
    StoredPlayer,
    StoredReceipt,
    StoredTournament,
    VoidedGame,
)
from ...user_error import UserError
from ...whole_file import whole_file
from ..write_path import now

FORMAT = 3
NO_ZIP = "not a ZIP archive, as `rommi backup` writes. Undo any compression or encryption first"
MANIFEST = "rommi-backup.json"
MAX_LINE_BYTES = 64 * 2**10
MAX_GAME_LINE_BYTES = 32 * 2**20
MAX_PIPED_BYTES = 2 * 2**30

Line = TypeVar("Line")


class Part(NamedTuple, Generic[Line]):
    name: str
    line: type[Line]
    max_line_bytes: int = MAX_LINE_BYTES
    since_format: int = 1


RATING_ORDER = Part("rating_order", str)
RECEIPTS = Part("receipts", StoredReceipt)
GAMES = Part("games", StoredGame, MAX_GAME_LINE_BYTES)
PLAYERS = Part("players", StoredPlayer)
PUBLIC_KEYS = Part("public_keys", PublicKey)
SIGNING_KEY = Part("signing_key", str)
ADMIN_LOG = Part("admin_log", Act, since_format=2)
VOIDED_GAMES = Part("voided_games", VoidedGame, since_format=2)
INVITATIONS = Part("invitations", StoredInvitation, since_format=2)
TOURNAMENTS = Part("tournaments", StoredTournament, MAX_GAME_LINE_BYTES, since_format=3)


class Manifest(msgspec.Struct):
    format: int
    created_at: str
    lines: dict[str, int]


class BackupWriter:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.manifest = Manifest(FORMAT, format_time(now()), {})

    def write(self, part: Part[Line], lines: Iterable[Line]) -> int:
        count = 0
        with self._archive.open(f"{part.name}.ndjson", "w", force_zip64=True) as member:
            for line in lines:
                member.write(msgspec.json.encode(line) + b"\n")
                count += 1
        self.manifest.lines[part.name] = count
        return count


class _Unseekable(io.RawIOBase):
    """`zipfile` would go back to mend each header, which spoils a file that `>>` has opened."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, data: Any) -> int:
        return self._stream.write(data)


@contextmanager
def writing(path: Path, *, force: bool) -> Iterator[BackupWriter]:
    """The file appears whole or not at all, and only its owner can read it."""
    with whole_file(path, "backup", force=force, mode=0o600) as file, _zipping(file) as writer:
        yield writer


@contextmanager
def piping(stream: BinaryIO) -> Iterator[BackupWriter]:
    try:
        with _zipping(_Unseekable(stream)) as writer:
            yield writer
        stream.flush()
    except OSError as error:
        raise UserError(f"Cannot write the backup: {error.strerror}.") from None


@contextmanager
def _zipping(file: BinaryIO | _Unseekable) -> Iterator[BackupWriter]:
    """The manifest comes last, so a backup that failed midway cannot be restored."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        yield (writer := BackupWriter(archive))
        archive.writestr(MANIFEST, msgspec.json.encode(writer.manifest) + b"\n")


class BackupReader:
    """Whatever is wrong with the file comes out as one line for the user."""

    def __init__(self, source: Path | BinaryIO) -> None:
        self._name = printable(str(source)) if isinstance(source, Path) else "standard input"
        with ExitStack() as stack:
            try:
                file = (
                    stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
                )
                self._archive = self._archive_in(file if file.seekable() else self._in_memory(file))
            except OSError as error:
                raise self.damaged(f"{error.strerror}.") from None
            self.manifest = self._manifest()
            self.close = stack.pop_all().close

    def count(self, part: Part[Any]) -> int:
        return self.manifest.lines.get(part.name, 0)

    def read(self, part: Part[Line]) -> Iterator[Line]:
        if part.since_format > self.manifest.format:
            return
        decode, count = msgspec.json.Decoder(part.line).decode, 0
        name = f"{part.name}.ndjson"
        with self._reading(name), self._archive.open(name) as member:
            while line := member.readline(part.max_line_bytes):
                count += 1
                yield decode(line)
        if count != self.count(part):
            raise self.damaged(f"{name} has {count:,} lines, and should have {self.count(part):,}.")

    def damaged(self, why: str) -> UserError:
        return UserError(f"Cannot restore from {self._name}: {printable(why, 300)}")

    def _in_memory(self, pipe: BinaryIO) -> BinaryIO:
        """A backup is read twice, first to check all of it, and a pipe can be read only once."""
        copy = io.BytesIO()
        while chunk := pipe.read(2**20):
            copy.write(chunk)
            if copy.tell() > MAX_PIPED_BYTES:
                limit = f"{MAX_PIPED_BYTES // 2**30} GiB"
                raise self.damaged(f"A pipe may bring {limit} at most. Save it as a file.")
        copy.seek(0)
        return copy

    def _archive_in(self, file: BinaryIO) -> zipfile.ZipFile:
        start = file.read(4)
        try:
            return zipfile.ZipFile(file)
        except Exception:
            if start == b"PK\3\4":
                raise self.damaged("It is cut off, or its end is damaged.") from None
            what = NO_ZIP if start else "empty"
            raise self.damaged(f"It is {what}.") from None

    def _manifest(self) -> Manifest:
        if MANIFEST not in self._archive.namelist():
            raise self.damaged(f"It is no Rommi backup: it lacks {MANIFEST}.")
        with self._reading(MANIFEST), self._archive.open(MANIFEST) as member:
            facts = json.loads(member.read(MAX_LINE_BYTES))
            if facts["format"] in range(1, FORMAT + 1):
                return msgspec.convert(facts, Manifest)
        raise self.damaged(
            f"Its format is {facts['format']!r}, and this Rommi reads up to {FORMAT}. Upgrade."
        )

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        """Which error a wrong byte causes in `zipfile` depends on where it is."""
        try:
            yield
        except Exception as error:
            raise self.damaged(f"Its {name} is damaged ({error}).") from None
