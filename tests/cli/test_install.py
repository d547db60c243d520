"""Rommi installed from a wheel, in an environment that cannot see the checkout."""

import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import click
import pytest

from tests.server import Server

ROOT = Path(__file__).parents[2]
PACKAGES = ("api", "arena", "cli", "client", "domain", "learning", "server", "workers")


def pip(*arguments):
    done = subprocess.run([sys.executable, "-m", "pip", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the source, because a build leaves files that would end up in the next wheel."""
    copy = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(
            ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    pip("wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def test_the_wheel_has_every_file_of_the_packages(source, wheel):
    files = {file for name in PACKAGES for file in (source / name).rglob("*") if file.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        packed = {source / name.removeprefix("rommi/") for name in archive.namelist()}

    assert files - packed == set()


def test_it_serves_the_table_the_docs_and_a_game(wheel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(home := tmp_path / "venv", symlinks=True)
    pip("--python", home / "bin" / "python", "install", "--no-deps", wheel)
    # Reuse the installed dependencies. The checkout stays hidden: nested .pth files are not read.
    (location,) = home.glob("lib/*/site-packages")
    (location / "dependencies.pth").write_text(str(Path(click.__file__).parents[1]))
    server = Server(tmp_path)
    server.command[: server.command.index("serve")] = [str(home / "bin" / "rommi")]

    try:
        north = server.start().player()
        for page in ("/", "/docs"):
            html = north.request("GET", page).raw.decode()
            linked = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', html)
            assert {north.request("GET", urljoin(page, each)).status for each in linked} == {200}
        assert north.request("GET", "/openapi.yaml").status == 200
        path = north.create(rules={"deals": 1, "max_turns": 20})
        assert north.play_out(path)["status"] == "finished"
    finally:
        server.kill()
