"""A bot cannot see hidden cards. Each cheat here raises if it works, and so shows as a forfeit."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from rommi.arena.runner import Sandbox
from tests.arena.bot_files import figures, run, write
from tests.server import ROMMI

SHORT = ["greedy", "--rule", "deals=1", "--games", "4", "--jobs", "1", "--json"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cheat(works, before=""):
    source = f"""
        import os, pathlib, socket, sys
        {before}

        def succeeds(action):
            try:
                action()
            except OSError:
                return False
            return True

        def choose(game, events):
            assert not ({works})
            return "resign"
    """
    return write(source, "mine/bot.py")


def forfeits(name, *options):
    return figures(run(name, *SHORT, *options), "forfeits")[0]


def test_no_process_sees_the_same_packs_or_names_twice():
    name = write("""
        import json, os

        def choose(game, events):
            upcard_and_dealer = [events[0]["upcard"], events[0]["dealer"]]
            with open("seen", "a") as file:
                print(json.dumps([os.getpid(), upcard_and_dealer, game]), file=file)
            return "resign"
    """)
    run("--round-robin", name, "greedy", "random", "--games", 4, "--jobs", 1, "--seed", "x")
    seen = list(map(json.loads, Path("seen").read_text().splitlines()))
    assert len({str(packs) for _, packs, _ in seen}) == 4
    assert len({str([pid, packs]) for pid, packs, _ in seen}) == 8
    assert len({game["commitment"] for *_, game in seen}) == 8
    assert len({game["id"] for *_, game in seen}) == 8


def test_the_default_seed_can_be_guessed_only_outside_a_competition():
    dealt = "[Table(seed=f'0:{n}').view(game['you'])['deal']['hand'] for n in range(2)]"
    name = cheat(f"game['deal']['hand'] in {dealt}", "from rommi.domain import Table")
    assert forfeits(name) == 4
    assert forfeits(name, "--round-robin") == forfeits(name, "--sandbox") == 0
    assert "could guess this --seed" in run("greedy", *SHORT, "--round-robin", "--seed", 1).stderr


def test_neither_the_random_module_nor_a_record_gives_the_seed_away():
    states = "[random.Random(f'open sesame:{n}').getstate() for n in range(5)]"
    name = cheat(f"random.getstate() in {states}", "import random")
    assert forfeits(name, "--seed", "open sesame", "--records", "games") == 0
    assert "sesame" not in Path("games").read_text()


def test_only_the_sandbox_keeps_a_bot_from_the_rest_of_the_machine(tmp_path, monkeypatch):
    write("", "rival/bot.py")
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {
            "a rival's file": "os.path.exists('rival/bot.py')",
            "writing": "succeeds(pathlib.Path('mine/notes').touch)",
            "the network": f"succeeds(lambda: socket.create_connection({listener.getsockname()}))",
            "the arena's process": f"os.path.exists('/proc/{os.getpid()}/cmdline')",
            "the environment": "'TEACHERS_SECRET' in os.environ",
            "the saved seed": "succeeds(lambda: open('mine/games.progress').read(1))",
        }
        tries = ", ".join(f"{name!r}: {attempt}" for name, attempt in attempts.items())
        name = cheat(f"sys.exit([name for name, works in {{{tries}}}.items() if works])")

        def what_works(*options):
            run(name, *SHORT, "--records", "mine/games", "--forfeits", "saved", *options)
            Path("mine/games").unlink()
            reasons = set()
            for path in Path("saved").iterdir():
                reasons.add(json.loads(path.read_text())["reason"].splitlines()[-1])
                path.unlink()
            return reasons

        assert what_works() == {f"SystemExit: {list(attempts)}"}
        assert what_works("--sandbox") == {"SystemExit: []"}


def test_a_sandboxed_bot_has_its_folder_and_a_scratch_folder_that_no_other_process_sees():
    write("MOVE = 'resign'", "mine/brain.py")
    source = """
        import brain, multiprocessing, pathlib, tempfile

        pathlib.Path(tempfile.gettempdir(), "notes").touch(exist_ok=False)
        multiprocessing.Lock()
        choose = lambda game, events: brain.MOVE
    """
    assert forfeits(write(source, "mine/bot.py"), "--sandbox") == 0


def test_a_sandboxed_bot_cannot_read_its_log_back_or_drive_the_terminal():
    opened = "succeeds(lambda: open('mine/log').read()) or os.path.isfile('/proc/self/fd/2')"
    name = cheat(opened, "print('my hand\\x1b[2J')")
    with Path("mine/log").open("w") as log:
        command = [*ROMMI, "arena", name, *SHORT, "--sandbox"]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=log, check=True)
    assert figures(result, "forfeits") == [0, 0]
    assert "my hand\\x1b[2J" in Path("mine/log").read_text()


@pytest.mark.parametrize(
    ("greed", "told"),
    [
        ("bytearray(300 << 20)", "raised MemoryError"),
        ("m = mmap.mmap(-1, 300 << 20); m[::4096] = bytes(300 << 8)", "used over 200 MB of memory"),
        ("os.system('for n in $(seq 300); do sleep 600 & done')", "ran over 256 threads and"),
    ],
)
def test_a_sandboxed_bot_has_limits(greed, told):
    name = write(f"""
        import mmap, os, time

        def choose(game, events):
            {greed}
            time.sleep(600)
    """)
    result = run(name, *SHORT, "--games", 1, "--sandbox", "--memory-mb", 200, "--move-seconds", 60)
    assert told in figures(result, "forfeit_reasons")[0][0]["reason"]


@pytest.mark.parametrize(
    ("bwrap", "told"),
    [(None, "Install bubblewrap"), ("echo 'bwrap: No permissions' >&2; exit 1", "No permissions")],
)
def test_without_a_sandbox_no_bot_runs(tmp_path, monkeypatch, bwrap, told):
    if bwrap:
        Path(write(f"#!/bin/sh\n{bwrap}", "bwrap")).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run(write("open('ran', 'w')"), *SHORT, "--sandbox")
    assert (result.exit_code, Path("ran").exists()) == (2, False)
    assert told in result.stderr


def test_the_sandbox_works_in_a_venv_whose_python_was_reached_through_links(tmp_path, monkeypatch):
    python = Path(sys.executable).resolve()
    Path("bin").mkdir()
    Path("installed").symlink_to(python.parent)
    Path("bin/python").symlink_to(f"../installed/{python.name}")
    subprocess.check_call([tmp_path / "bin/python", "-m", "venv", "--without-pip", "venv"])
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "venv/bin/python"))
    command = Sandbox(200).wrap([sys.executable, "-c", "import sys; print(sys.prefix)"])

    assert subprocess.check_output(command, text=True).strip() == sys.prefix
