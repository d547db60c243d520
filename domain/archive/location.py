"""Where an archive is."""

import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

_SQLITE = "sqlite:///"
_POSTGRESQL = ("postgresql", "postgres", "postgresql+psycopg")
_BADLY_ENCODED = re.compile(r"\s|%00|%(?![0-9A-Fa-f]{2})")


@dataclass(frozen=True)
class ArchiveLocation:
    url: str = field(repr=False)

    @classmethod
    def of_file(cls, path: Path) -> "ArchiveLocation":
        return cls(_SQLITE + quote(bytes(path.resolve())))

    @classmethod
    def parse(cls, text: str) -> "ArchiveLocation":
        """No message quotes the text, which may hold a password."""
        scheme, _, rest = text.partition("://")
        if scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
            return cls.of_file(Path(unquote(rest[1:])))
        if scheme.lower() not in _POSTGRESQL or not _is_well_formed(text):
            raise ValueError(
                "It is not postgresql://[USER:PASSWORD@]HOST[:PORT]/DATABASE or sqlite:///FILE. "
                "In a password, percent-encode all but letters and digits."
            )
        if find_spec("psycopg") is None:
            raise ValueError("PostgreSQL needs a driver. Install Rommi with its extra `postgres`.")
        return cls(f"postgresql://{rest}")

    @property
    def file(self) -> Path | None:
        """None for PostgreSQL."""
        if not self.url.startswith(_SQLITE):
            return None
        return Path(unquote(self.url.removeprefix(_SQLITE), errors="surrogateescape"))

    def __str__(self) -> str:
        """Without the user and the query, either of which can hold a password."""
        parts = urlsplit(self.url)
        return str(self.file or f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}")


def _is_well_formed(url: str) -> bool:
    """A password with a / ? # or @ in it would be read, and then shown, as part of the host.
    One that is badly encoded would be quoted in the driver's error."""
    if _BADLY_ENCODED.search(url):
        return False
    try:
        unquote(url, errors="strict")
        parts = urlsplit(url)
        ports = [urlsplit(f"//{host}").port for host in parts.netloc.rpartition("@")[2].split(",")]
    except ValueError:
        return False
    return 0 not in ports and url.count("@") == parts.netloc.count("@") <= 1
