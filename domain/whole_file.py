"""Writing a file that appears whole or not at all."""

import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from .plain_text import printable
from .user_error import UserError


@contextmanager
def atomic_write(
    path: Path, label: str, mode: int = 0o666, *, replace: bool = True
) -> Iterator[BinaryIO]:
    """A crash leaves the old file or the new one. The draft is in a folder `.rommi-LABEL-*`."""
    with tempfile.TemporaryDirectory(prefix=f".rommi-{label}-", dir=path.parent) as folder:
        draft = Path(folder) / "unfinished"
        draft.touch(mode)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)  # A link fails if the path exists.
    sync(path.parent)


@contextmanager
def whole_file(path: Path, command: str, *, force: bool, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A command's output. SIGTERM removes the draft, as Ctrl-C does."""
    try:
        with ExitStack() as stack:
            _require_free_path(path, force)
            if threading.current_thread() is threading.main_thread():
                handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
                stack.callback(signal.signal, signal.SIGTERM, handler)
            yield stack.enter_context(atomic_write(path, command, mode))
            _require_free_path(path, force)
    except OSError as error:
        raise UserError(printable(f"Cannot write {path}: {error.strerror}.")) from None


def _require_free_path(path: Path, force: bool) -> None:
    name = printable(str(path))
    if name == "-" or (path.exists() and not path.is_file()):
        raise UserError(f"{name} is not a file. Name the file to write.")
    if not force and os.path.lexists(path):
        raise UserError(f"{name} exists. Choose another name, or replace it with --force.")


def sync(path: Path) -> None:
    """Put a file, or the names in a folder, on disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
