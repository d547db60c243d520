"""Restore reads a whole file before it writes anything."""

import base64
import json
import random
import zipfile
import zlib
from contextlib import closing, suppress

import pytest

from rommi.domain.services.backup import backup_file
from rommi.domain.services.backup.backup_file import MANIFEST, BackupReader, Part
from rommi.domain.user_error import UserError
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import refusal, succeeds
from tests.peak_memory import peak_memory

WHOLE = FIRST.backup.read_bytes()
PARTS = [each for each in vars(backup_file).values() if isinstance(each, Part)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def refused(file):
    line = refusal("restore", file, "--data", file.parent / "data")
    assert not (file.parent / "data").exists()
    return line


def repack(file, name, change):
    """The backup with one member changed, or left out if `change` gives None."""
    with zipfile.ZipFile(FIRST.backup) as old, zipfile.ZipFile(file, "w") as new:
        for member in old.namelist():
            content = change(old.read(member)) if member == name else old.read(member)
            if content is not None:
                new.writestr(member, content)


def with_fields(**fields):
    def change(content):
        *others, last = content.splitlines()
        return b"\n".join([*others, json.dumps(json.loads(last) | fields).encode()])

    return change


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "It is empty."),
        (WHOLE[:-1], "It is cut off"),
        (WHOLE[: len(WHOLE) // 2], "It is cut off"),
        (b"REDIS0011", "It is not a ZIP archive"),
    ],
    ids=["empty", "last byte", "half", "a dump"],
)
def test_a_file_that_is_no_whole_archive(file, content, why):
    file.write_bytes(content)

    assert why in refused(file)


def test_a_file_that_is_not_there(file):
    assert "No such file" in refused(file)
    file.mkdir()
    assert "Is a directory" in refused(file)


@pytest.mark.parametrize(
    ("name", "change", "why"),
    [
        (MANIFEST, lambda _: None, "It is no Rommi backup"),
        (MANIFEST, lambda _: b"[]", f"Its {MANIFEST} is damaged"),
        (MANIFEST, with_fields(format=4, lines=None), "Its format is 4"),
        (MANIFEST, with_fields(format=2), "Its admin_log.ndjson is damaged"),
        ("rating_order.ndjson", lambda _: None, "Its rating_order.ndjson is damaged"),
        ("games.ndjson", lambda text: text.partition(b"\n")[2], "10 lines, and should have 11"),
        ("games.ndjson", with_fields(log=base64.b64encode(b"1:x").decode()), "cannot be read"),
        ("games.ndjson", with_fields(id="a" * 16), "Its log is that of the game"),
        ("players.ndjson", with_fields(id="{1}:\x1b[2J"), "Its players.ndjson is damaged"),
        ("players.ndjson", with_fields(name="x" * 2**17), "Its players.ndjson is damaged"),
        ("players.ndjson", with_fields(salt=None), "needs a name and a salt"),
        ("players.ndjson", with_fields(more={"status": "odd"}), "A field stands twice"),
        ("receipts.ndjson", with_fields(partition=32), "Its receipts.ndjson is damaged"),
        ("signing_key.ndjson", lambda _: b'"short"', "Its signing key is damaged"),
    ],
)
def test_an_archive_with_a_wrong_member(file, name, change, why):
    repack(file, name, change)

    assert why in refused(file)


@pytest.mark.parametrize(
    ("start", "filler", "times", "why"),
    [
        (b"\xdd\xff\xff\xff\xff", b"\x94\x01\x0d\x00\x00", 14_000_000, "it inflates to over 64"),
        (b"\x91\xdd\x00\x40\x00\x00", b"\x90", 2**22, "an event inflates to over 2"),
    ],
    ids=["many events", "one event"],
)
def test_a_log_that_inflates_is_refused_in_little_memory(file, start, filler, times, why):
    log = base64.b64encode(b"9:" + zlib.compress(start + filler * times, 1)).decode()
    repack(file, "games.ndjson", with_fields(log=log))

    assert why in refused(file)
    assert peak_memory(lambda: refused(file)) < 20 * 2**20


def test_a_receipt_that_has_expired_is_not_restored(file):
    repack(file, "receipts.ndjson", with_fields(expires_at=1))

    assert ", 1 receipt." in succeeds("restore", file, "--data", file.parent / "data")


def test_no_flipped_bit_changes_what_is_read(file):
    def read(path):
        with closing(BackupReader(path)) as reader:
            return [list(reader.read(part)) for part in PARTS]

    right, chance, harmless = read(FIRST.backup), random.Random(1), 0
    for place in [*chance.sample(range(len(WHOLE)), 200), *range(len(WHOLE) - 200, len(WHOLE))]:
        damaged = bytearray(WHOLE)
        damaged[place] ^= 1 << chance.randrange(8)
        file.write_bytes(damaged)
        with suppress(UserError):
            assert read(file) == right
            harmless += 1

    assert harmless < 200  # Only a header has bits that mean nothing, such as those of a date.
