"""`Table`: a game in one process, with no server."""

from .table import MoveLike, Table

__all__ = ["MoveLike", "Table"]
