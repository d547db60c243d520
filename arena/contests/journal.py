"""`--records FILE`, and beside it FILE.progress, from which a stopped run resumes.

The progress file has the contest and the hashes of its files on its first line. Each further line
has a round's results, and the length of FILE after its records. A round counts once that line is
whole, so a run may be killed at any moment.
"""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO

from rommi.domain.game import Json
from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError

from .contest import Contest
from .entries import file_hashes
from .results import Forfeit, GameResult, RoundResult

_OPTIONS = {
    "bots": "the bots",
    "rules": "--rule",
    "secret_seed": "--seed",
    "sandbox_mb": "--sandbox or --memory-mb",
    "sprt_margin": "--sprt or --sprt-margin",
}


class JournalError(UserError):
    exit_code = 2

    def __init__(self, path: object, problem: str) -> None:
        super().__init__(printable(f"{path}: {problem}"))


def progress_path(records: Path) -> Path:
    return records.with_name(f"{records.name}.progress")


class Journal:
    """`contest` is the one to play: on resuming, it has the secret seed of the stopped run."""

    def __init__(self, records: BinaryIO, progress: BinaryIO, contest: Contest) -> None:
        self._records, self._progress, self.contest = records, progress, contest
        self.earlier_rounds: list[list[GameResult]] = []
        self._files = self._first_files = file_hashes(contest, Path(records.name))

    def begin(self) -> None:
        if self._records.seek(0, os.SEEK_END):
            advice = "To go on with its run, add --resume. To start again, delete it."
            raise JournalError(self._records.name, f"It has records already. {advice}")
        self._progress.truncate(0)
        heading = asdict(self.contest) | {"files": self._files}
        _append(self._progress, json.dumps(heading).encode() + b"\n")

    def resume(self) -> None:
        self._progress.seek(0)
        lines = [line for line in self._progress if line.endswith(b"\n")]
        size, kept = self._records.seek(0, os.SEEK_END), 0
        if not lines:
            if size:
                raise JournalError(self._progress.name, "It is missing, so nothing can resume.")
            self.begin()
            return
        try:
            self._take_contest(json.loads(lines[0]))
            for saved in map(json.loads, lines[1:]):
                if saved["records_length"] > size:  # A power cut lost these records.
                    break
                self.earlier_rounds.append([_game_result(**game) for game in saved["games"]])
                kept = saved["records_length"]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise JournalError(self._progress.name, "It is damaged.") from None
        self._progress.truncate(sum(map(len, lines[: 1 + len(self.earlier_rounds)])))
        self._records.truncate(kept)

    def check_files(self) -> None:
        """Refuse to add the results of an edited bot to those that it had before."""
        if changed := self._files.items() ^ self._first_files.items():
            advice = "Put it back as it was, or delete the records and start again."
            raise JournalError(min(changed)[0], f"It has changed since the run began. {advice}")

    def add(self, result: RoundResult) -> None:
        _append(self._records, result.records)
        length = self._records.seek(0, os.SEEK_END)
        saved = {"games": list(map(asdict, result.games)), "records_length": length}
        _append(self._progress, json.dumps(saved).encode() + b"\n")

    def _take_contest(self, saved: Json) -> None:
        self._first_files = dict(saved.get("files", self._files))  # Version 0.2.0 saved none.
        if self.contest.secret_seed:
            self.contest = replace(self.contest, seed=saved["seed"])
        for name, value in json.loads(json.dumps(asdict(self.contest))).items():
            if value != saved[name]:
                option = _OPTIONS.get(name, f"--{name.replace('_', '-')}")
                problem = f"Its run differs in {option}. Resume with the command that began it."
                raise JournalError(self._records.name, problem)


@contextmanager
def open_journal(records: Path, contest: Contest, resume: bool) -> Iterator[Journal]:
    with ExitStack() as files:
        try:
            records_file = files.enter_context(records.open("ab"))
            progress_path(records).touch(0o600)  # It holds the seed.
            progress_file = files.enter_context(progress_path(records).open("a+b"))
            fcntl.flock(progress_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JournalError(records, "Another run is writing to it.") from None
        except OSError as error:
            raise JournalError(error.filename, f"{error.strerror}.") from None
        journal = Journal(records_file, progress_file, contest)
        if resume:
            journal.resume()
        else:
            journal.begin()
        yield journal


def _append(file: BinaryIO, data: bytes) -> None:
    """Without the file's buffer, which would fail again on closing if the disk is full."""
    try:
        while data:
            data = data[os.write(file.fileno(), data) :]
    except OSError as error:
        raise JournalError(file.name, f"{error.strerror}.") from None


def _game_result(forfeits: list[Json], seating: list[int], **rest: Any) -> GameResult:
    return GameResult(tuple(seating), forfeits=[Forfeit(**each) for each in forfeits], **rest)
