"""The data folder: its lock and its signing key."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from rommi.domain.audit import SigningKey
from rommi.domain.user_error import UserError
from rommi.domain.whole_file import atomic_write

from .disk import cause_of
from .inventory import Inventory


class FolderInUse(UserError):
    pass


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.key_file = self.path / "signing.key"
        self.archive_file = self.path / "archive.sqlite"
        self.was_abandoned = False  # True if the last holder of the lock was killed.

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder's lock. The system releases it if this process dies."""
        self.create()
        try:
            lock = (self.path / "lock").open("a+")
        except OSError as error:
            raise self._unusable(error) from None
        with lock:
            lock.seek(0)
            if not try_lock(lock):
                holder = f"process {lock.read().strip() or 'unknown'}"
                raise FolderInUse(
                    f"The data folder {self.path} is locked by another Rommi ({holder}). "
                    "Stop that one, or choose another folder with --data."
                )
            self.was_abandoned = bool(lock.read())
            lock.truncate(0)
            with suppress(OSError):  # A folder on a full disk can still be read.
                os.write(lock.fileno(), f"{os.getpid()}\n".encode())
            try:
                yield
                Inventory(self.path).update()  # Redis has stopped, so its files are complete.
            finally:
                lock.truncate(0)

    def signing_key(self) -> SigningKey:
        """The folder's key, made now if it has none."""
        try:
            if not self.key_file.exists():
                self.adopt_key(SigningKey.generate())
            return SigningKey.from_text(self.key_file.read_text(encoding="utf-8-sig").strip())
        except OSError as error:
            raise self._unusable(error) from None
        except ValueError as error:
            raise UserError(f"{self.key_file} is not a signing key: {error}") from None

    def adopt_key(self, key: SigningKey) -> None:
        """Write the key file atomically, with mode 0600. An existing one is kept."""
        self.create()
        with (
            suppress(FileExistsError),
            atomic_write(self.key_file, "key", 0o600, replace=False) as file,
        ):
            file.write(f"{key.to_text()}\n".encode())

    def _unusable(self, error: OSError) -> UserError:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        return UserError(f"Cannot use {self.path} as the data folder: {cause}.")


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
