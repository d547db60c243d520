"""The steps of a game in progress, kept in a file so that the game outlives its process."""

import json
from pathlib import Path
from typing import BinaryIO

from rommi.domain.game import Json

Step = Json
"""A move's body, or `{"forfeit": REASON}` for the seat in turn."""


def write_step(journal: BinaryIO, step: Step) -> None:
    journal.write(json.dumps(step).encode() + b"\n")


def read_steps(path: Path) -> list[Step]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
