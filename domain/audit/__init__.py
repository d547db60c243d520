"""Making, signing and verifying the records of finished games."""

from .record import make_record
from .signing import SigningKey

__all__ = ["SigningKey", "make_record"]
