"""`rommi backup -` and `rommi restore -`."""

import os
import pty
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from rommi.cli.main import rommi
from rommi.domain.services.backup import backup_file
from rommi.domain.user_error import UserError
from tests.fixtures.release import FIRST, rerate
from tests.fixtures.replies import all_replies
from tests.fixtures.stopped import Stopped, refusal
from tests.server import ROMMI, environment

WHOLE = FIRST.backup.read_bytes()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    with FIRST.opened_in(tmp_path_factory.mktemp("piped") / "source") as opened:
        rerate(opened)
        yield opened


def start(name, data, **streams):
    return subprocess.Popen([*ROMMI, name, "-", "--data", data], env=environment(), **streams)


def test_a_backup_goes_from_one_command_to_the_other(source, tmp_path):
    pipe = subprocess.PIPE
    with (
        Stopped(tmp_path / "target") as target,
        start("backup", source.data, stdout=pipe, stderr=pipe) as backup,
        start("restore", target.data, stdin=backup.stdout) as restore,
    ):
        assert (restore.wait(), backup.wait()) == (0, 0)

        assert b"Saved 11 games and 3 players" in backup.stderr.read()
        tokens = FIRST.facts["tokens"]
        assert all_replies(target, tokens) == all_replies(source, tokens)


def test_standard_output_may_be_a_file_opened_for_appending(tmp_path):
    with (file := tmp_path / "out").open("ab") as output, backup_file.piping(output) as writer:
        writer.write(backup_file.RATING_ORDER, ["a", "b"])

    with file.open("rb") as stream:
        assert [*backup_file.BackupReader(stream).read(backup_file.RATING_ORDER)] == ["a", "b"]


def test_a_reader_that_goes_away_fails_the_backup_in_one_line(source):
    reading, writing = os.pipe()
    os.close(reading)
    with start("backup", source.data, stdout=writing, stderr=subprocess.PIPE) as backup:
        os.close(writing)
        assert backup.stderr.read() == b"Error: Cannot write the backup: Broken pipe.\n"

    assert backup.returncode == 1


def test_a_backup_that_failed_midway_is_not_restored(tmp_path):
    with (
        (file := tmp_path / "out").open("wb") as output,
        suppress(UserError),
        backup_file.piping(output) as writer,
    ):
        writer.write(backup_file.RATING_ORDER, ["a"])
        raise UserError("Redis went away.")

    assert "It is no Rommi backup" in refusal("restore", file, "--data", tmp_path / "data")


@pytest.mark.parametrize(
    ("length", "limit", "why"),
    [(0, 10**6, "empty"), (-1, 10**6, "cut off"), (5000, 10**6, "cut off"), (None, 99, "at most")],
)
def test_a_pipe_that_is_cut_off_or_too_long_restores_nothing(
    tmp_path, monkeypatch, length, limit, why
):
    monkeypatch.setattr(backup_file, "MAX_PIPED_BYTES", limit)
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        pool.submit(pipe.write_bytes, WHOLE[:length])
        assert why in refusal("restore", pipe, "--data", tmp_path / "data")

    assert [*tmp_path.iterdir()] == [pipe]


@pytest.mark.parametrize(("name", "stream"), [("backup", "stdout"), ("restore", "stdin")])
def test_a_terminal_is_refused(source, monkeypatch, capsys, name, stream):
    ours, theirs = pty.openpty()
    with os.fdopen(ours), os.fdopen(theirs) as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, stream, terminal)
        with pytest.raises(SystemExit, match="1"):
            rommi([name, "-", "--data", str(source.data)])

    assert "a terminal" in capsys.readouterr().err
