"""The systemd units."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from rommi.domain.store import keys
from tests.deploy.shipped import on_linux, shipped
from tests.fixtures.release import FIRST
from tests.server import environment

pytestmark = on_linux

INSTALLED = {"/opt/rommi/bin": Path(sys.executable).parent}
OLD = [f"rommi-2020-01-0{day}.zip" for day in range(1, 9)]


def test_systemd_finds_nothing_wrong(tmp_path):
    for name in "rommi.service", "rommi-backup.service", "rommi-backup.timer":
        (tmp_path / name).write_text(shipped(f"linux/{name}", INSTALLED))
    units = sorted(tmp_path.iterdir())

    result = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert "rommi" not in result.stderr  # A misspelt setting is only a warning.


@pytest.fixture
def backups(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    for name in [*OLD, "rommi-before-the-upgrade.zip"]:
        (folder / name).touch()
    return folder


def run_backup_unit(folder, data):
    """As systemd does: each `ExecStart` in turn, until one fails."""
    commands = re.findall(
        r"^ExecStart=(.*)", shipped("linux/rommi-backup.service", INSTALLED), re.M
    )
    script = " && ".join(commands).replace("$$", "$")
    return subprocess.run(script, shell=True, cwd=folder, env=environment(DATA=data)).returncode


def test_old_backups_make_way_only_for_a_whole_one(backups, tmp_path):
    before = {each.name for each in backups.iterdir()}
    with FIRST.opened_in(tmp_path / "data") as source:
        source.redis.hset(damaged := keys.player("a" * 16), "name", "and nothing else")

        assert run_backup_unit(backups, source.data) == 1
        assert {each.name for each in backups.iterdir()} == before | {"incomplete.zip"}

        source.redis.delete(damaged)
        assert run_backup_unit(backups, source.data) == 0

    *kept, newest, by_hand = sorted(backups.iterdir())
    assert ([each.name for each in kept], by_hand.name) == (OLD[2:], "rommi-before-the-upgrade.zip")
    assert newest.name > "rommi-2021" and newest.stat().st_size > 0
