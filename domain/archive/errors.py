"""What can be wrong with an archive, besides being away."""

from ..store import ArchiveUnavailable


class ArchiveUnusable(ArchiveUnavailable):
    """The database answers, but it is damaged, or its URL has a mistake."""


class WrongArchive(Exception):
    """An archive that must not be used with this store. The text says how to recover."""
