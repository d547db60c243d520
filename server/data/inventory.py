"""Notices when a data folder has less than it had, and saves what is left.

Redis takes a missing manifest for a new server, and a shortened file for a shorter history. So
the sizes of its files are recorded in `inventory.json`, and checked before each start.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from rommi.domain.user_error import UserError
from rommi.domain.whole_file import atomic_write, sync

from . import aof
from .aof import AofFile

Sizes = dict[AofFile, int]


class Inventory:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._files = data / "redis" / "appendonlydir"
        self._record = data / "inventory.json"

    def is_new(self) -> bool:
        """Whether Redis has never run here. A folder from version 0.1.0 has no inventory."""
        traces = (self._record, self._data / "redis.log", self._files / aof.MANIFEST)
        return not any(path.exists() for path in traces)

    def check(self) -> Iterator[str]:
        """Before Redis starts: refuse damage, cut off an unfinished write, and yield warnings."""
        listed, sizes = aof.read_manifest(self._files), aof.sizes(self._files)
        if loss := self._loss(listed, sizes):
            raise self._refusal(loss)
        for file in listed:
            if (length := aof.valid_length(self._files / file.name)) < sizes[file]:
                yield self._cut_unfinished_write(file, length, is_last=file == listed[-1])
                sizes[file] = length
        self._write(listed, sizes)

    def update(self) -> str | None:
        """Record the present sizes. If something has been lost, say what, and record nothing."""
        with suppress(OSError):
            listed, sizes = aof.read_manifest(self._files), aof.sizes(self._files)
            loss = self._loss(listed, sizes)
            if loss and listed == aof.read_manifest(self._files):  # Or Redis has just rewritten.
                return loss
            if listed and not loss:
                self._write(listed, sizes)
        return None

    def salvage(self) -> str | None:
        """Make damaged files loadable, after copying them all. Returns what was done, if needed."""
        listed, sizes = aof.read_manifest(self._files), aof.sizes(self._files)
        lengths = {file: aof.valid_length(self._files / file.name) for file in sizes}
        if lengths == sizes and not self._loss(listed, sizes):
            return None
        if not any(sizes.values()):
            (self._files / aof.MANIFEST).unlink(missing_ok=True)
            self._write([], {})
            return f"Redis's files are gone from {self._data}. Starting empty."
        copy = shutil.copytree(self._files, self._folder_for_copies() / self._files.name)
        os.sync()
        for file, length in lengths.items():
            os.truncate(self._files / file.name, length)
        aof.write_manifest(self._files)
        self._write(aof.read_manifest(self._files), aof.sizes(self._files))
        return (
            f"Starting with what is left, {sum(lengths.values()):,} of {sum(sizes.values()):,} "
            f"bytes. The files as they were are in {copy}. Run `rommi audit`, then `rommi rebuild`."
        )

    def _loss(self, listed: list[AofFile], sizes: Sizes) -> str | None:
        return next(self._damage(listed, sizes), None) or self._shortfall(listed, sizes)

    def _damage(self, listed: list[AofFile], sizes: Sizes) -> Iterator[str]:
        """Faults with which Redis would overwrite data, or build on data that has a gap."""
        recorded = self._read()
        if not listed:
            if any(sizes.values()):
                yield f"redis/appendonlydir/{aof.MANIFEST} is missing or damaged."
            elif recorded or (recorded is None and not self.is_new()):
                yield "Redis's files are gone from redis/."
            return
        for file in listed:
            if file not in sizes:
                yield f"{_shown(file)} is missing."
            elif file != listed[-1] and recorded and sizes[file] < recorded.get(file, 0):
                yield _shrunk(file, recorded, sizes)
        for file in sizes:
            # A crash in a rewrite can leave files that are rightly not listed, but not these.
            is_needed = file > listed[-1] or file.kind < listed[0].kind
            if sizes[file] and is_needed:
                yield f"The manifest does not list {_shown(file)}."

    def _shortfall(self, listed: list[AofFile], sizes: Sizes) -> str | None:
        """Whether the files are sound, but end earlier than they did."""
        if not (recorded := self._read()):
            return None
        last = max(recorded)
        if listed[-1] < last:
            return f"redis/ is older than it was: it had {_shown(last)}."
        if listed[-1] == last and sizes[last] < recorded[last]:
            return _shrunk(last, recorded, sizes)
        return None

    def _cut_unfinished_write(self, file: AofFile, length: int, *, is_last: bool) -> str:
        with (self._files / file.name).open("r+b") as damaged:
            damaged.seek(length)
            tail = damaged.read()
            # A crash leaves zeros only in the place of bytes that were not yet on disk.
            is_zeroed = length + len(tail.rstrip(b"\0")) < (self._read() or {}).get(file, 0)
            if is_zeroed or not (is_last and aof.is_unfinished_write(tail)):
                raise self._refusal(f"{_shown(file)} is cut or damaged at byte {length:,}.")
            copy = self._folder_for_copies() / f"{file.name}.from-{length}"
            with copy.open("wb") as kept:
                kept.write(tail)
                kept.flush()
                os.fsync(kept.fileno())
            damaged.truncate(length)
        return (
            f"{_shown(file)} ended in an unfinished write. Its last {len(tail):,} bytes were moved "
            f"to {copy}. After a crash this loses nothing that was acknowledged."
        )

    def _folder_for_copies(self) -> Path:
        (self._data / "damaged").mkdir(mode=0o700, exist_ok=True)
        return Path(mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=self._data / "damaged"))

    def _refusal(self, damage: str) -> UserError:
        return UserError(
            f"The data in {self._data} is damaged: {damage} Nothing was changed. Put back a whole "
            "copy of redis/, or `rommi restore` a backup into a new folder, or run "
            "`rommi serve --salvage` once to go on with what is left."
        )

    def _read(self) -> Sizes | None:
        """None if there is no inventory. A power cut can leave an unreadable one."""
        try:
            stored = json.loads(self._record.read_bytes())["aof"]
            return {file: int(stored[name]) for name in stored if (file := AofFile.named(name))}
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def _write(self, listed: list[AofFile], sizes: Sizes) -> None:
        """The files are synced first, so that no power cut leaves less than is recorded."""
        if (present := {file: sizes[file] for file in listed}) != self._read():
            record = {"aof": {file.name: size for file, size in present.items()}}
            # On a full disk the last inventory stays.
            with suppress(OSError), atomic_write(self._record, "inventory") as draft:
                for path in [*(self._files / file.name for file in listed), self._files]:
                    if path.exists():
                        sync(path)
                draft.write(json.dumps(record).encode())


def _shown(file: AofFile) -> str:
    return f"redis/appendonlydir/{file.name}"


def _shrunk(file: AofFile, recorded: Sizes, sizes: Sizes) -> str:
    return f"{_shown(file)} has {sizes[file]:,} bytes, and had {recorded[file]:,}."
