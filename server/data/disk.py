"""How much room the data folder's disk has, and what Redis may do with that much."""

import errno
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

MIN_BYTES = 2**16  # With less room than this, the disk is full.
SPARE_BYTES = 2**20  # It then stays full until it has this much.


@dataclass(frozen=True)
class DiskState:
    event: str
    meaning: str
    takes_writes: bool
    rewrites: bool

    def redis_options(self) -> dict[str, str]:
        return {
            # This Redis has no replica, so asking for one makes it refuse every write.
            "min-replicas-to-write": "0" if self.takes_writes else "1",
            # It still logs the keys that expire, and with `always` it exits if that fails.
            "appendfsync": "always" if self.takes_writes else "everysec",
            "auto-aof-rewrite-percentage": "100" if self.rewrites else "0",
        }


ROOMY = DiskState("disk_has_room", "has room again.", takes_writes=True, rewrites=True)
LOW = DiskState(
    "disk_low",
    "has no room for a second copy of Redis's files, so they are not compacted. Make room.",
    takes_writes=True,
    rewrites=False,
)
FULL = DiskState(
    "disk_full",
    "is full. Writes are refused until it has room.",
    takes_writes=False,
    rewrites=False,
)


def state_of(folder: Path, file_sizes: list[int], spare: int) -> DiskState:
    """For files of these sizes, of which the last has to be able to grow by `spare` bytes."""
    if is_full(folder, spare, after=file_sizes[-1] if file_sizes else 0):
        return FULL
    return LOW if shutil.disk_usage(folder).free < sum(file_sizes) else ROOMY


def has_plenty(folder: Path, file_sizes: list[int]) -> bool:
    """A check that writes nothing, for every second."""
    return shutil.disk_usage(folder).free >= sum(file_sizes) + SPARE_BYTES


def is_full(folder: Path, spare: int = SPARE_BYTES, *, after: int = 0) -> bool:
    """Tries a write, because free space shows neither quotas nor a limit on the size of files."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.seek(after)
            trial.write(bytes(spare))
    except OSError as error:
        return _means_full(error)
    return False


def cause_of(error: OSError) -> str:
    return "the disk is full" if _means_full(error) else error.strerror or str(error)


def _means_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
