"""Where records and keys come from: files, standard input, or a server."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import click

from rommi.domain.audit import Unreadable, read_keys, read_records
from rommi.domain.audit.json_stream import Bytes, chunks_of, read_objects
from rommi.domain.audit.record import kind_of, require_record
from rommi.domain.game import Json
from rommi.domain.plain_text import printable

STANDARD_INPUT = "-"

_URL = re.compile(r"https?://", re.IGNORECASE)
_API_PATH = re.compile(r"(?P<root>.*)/v1/(?P<kind>game|tournament)s/(?P<id>[^/]+)(/record)?/?")
_PAGE_LINK = re.compile(r"(?P<root>.*?)/?#/(?P<kind>game|tournament)s/(?P<id>[^/?]+).*")


class SourceError(click.ClickException):
    """A source that could not be read, as one line."""

    exit_code = 2

    def __init__(self, source: "Source", problem: str) -> None:
        super().__init__(printable(f"{source}: {problem}"))
        self.problem = problem


@dataclass(frozen=True)
class Source:
    """A path, a URL, or `-`."""

    name: str

    def __str__(self) -> str:
        return "standard input" if self.name == STANDARD_INPUT else self.name

    @property
    def size(self) -> int | None:
        """The size in bytes, if it is a regular file."""
        with suppress(OSError):
            if self.name != STANDARD_INPUT and (path := Path(self.name)).is_file():
                return path.stat().st_size
        return None

    def records(self, on_read: Callable[[int], None] = lambda count: None) -> Iterator[Json]:
        """Those of games."""
        record = None
        for record in filter(lambda each: kind_of(each) == "game", self.all_records(on_read)):
            yield record
        if record is None:
            raise SourceError(self, "It has a tournament's record, and none of a game.")

    def all_records(self, on_read: Callable[[int], None]) -> Iterator[Json]:
        """A tournament's URL gives its own record, and then those of its games."""
        with self._explained():
            address, kind, wanted = _record_address(self.name)
            with _open(address) as stream:
                for record in read_records(_counted(stream, on_read)):
                    if kind and record.get(kind) != wanted:
                        raise Unreadable(f"The server sent the record of another {kind}.")
                    yield record
            if kind == "tournament":
                root = address.rpartition("/v1/")[0]
                with _open(f"{root}/v1/records?tournament={wanted}") as stream:
                    yield from (require_record(each) for _, each in read_objects(stream))

    def keys(self) -> dict[str, str]:
        with self._explained(), _open(self.name) as stream:
            return read_keys(stream)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            raise SourceError(self, _problem(error)) from None


def sources_named(names: Sequence[str]) -> list[Source]:
    """With no name, the source is standard input."""
    if not names and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("Name a record's file or a game's URL, or pipe a record in.")
    return [Source(name) for name in names or [STANDARD_INPUT]]


def _counted(stream: Bytes, on_read: Callable[[int], None]) -> Iterator[bytes]:
    for chunk in chunks_of(stream):
        on_read(len(chunk))
        yield chunk


def _record_address(name: str) -> tuple[str, str, str]:
    """For a game's or a tournament's URL: that of its record, which of the two it is, and its id.

    Other names are unchanged.
    """
    if not _URL.match(name):
        return name, "", ""
    url = urlsplit(name)
    in_browser = _PAGE_LINK.fullmatch(f"{url.path}#{url.fragment}")
    if found := in_browser or _API_PATH.fullmatch(url.path):
        path = f"{found['root']}/v1/{found['kind']}s/{found['id']}/record"
        return url._replace(path=path, query="", fragment="").geturl(), found["kind"], found["id"]
    return name, "", ""


def _open(name: str) -> AbstractContextManager[Bytes]:
    if name == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    if _URL.match(name):
        return _download(name)
    path = Path(name)
    if path.is_dir():
        raise Unreadable(f"It is a folder. Name the files in it, as in {path / '*.json'}.")
    if "/v1/" in name and not path.exists():
        raise Unreadable("There is no such file. A URL starts with http:// or https://.")
    return path.open("rb")


@contextmanager
def _download(url: str) -> Iterator[Bytes]:
    # Imported here, because loading httpx would slow down every command that reads a file.
    from rommi.client import ApiError, UnexpectedReply, Unreachable, download

    try:
        with download(url) as chunks:
            yield chunks
    except ApiError as error:
        detail = f"{error.problem['title']}." if isinstance(error, UnexpectedReply) else error
        raise Unreadable(f"The server answered {error.status}: {detail}") from None
    except Unreachable as error:
        raise Unreadable(f"The server cannot be reached: {error.reason}.") from None
    except ConnectionAbortedError:
        cut_off = "It is cut off: the connection closed in the middle of the reply."
        raise Unreadable(cut_off) from None


def _problem(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    return f"It cannot be read: {getattr(error, 'strerror', None) or error}."
