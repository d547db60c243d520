"""Making, signing, reading and verifying the records of finished games."""

from .errors import Fault, NewerRecord, UnknownRules, Unreadable
from .public_keys import read_keys
from .record import make_record, read_records
from .report import Report
from .signing import SigningKey
from .verification import check_log, entries_of, verify

__all__ = [
    "Fault",
    "NewerRecord",
    "Report",
    "SigningKey",
    "UnknownRules",
    "Unreadable",
    "check_log",
    "entries_of",
    "make_record",
    "read_keys",
    "read_records",
    "verify",
]
