"""Stopping a run, and going on with it."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from rommi.arena.contests.run import STOP_SIGNALS
from tests.arena.bot_files import figures, has_ended, run, write
from tests.server import ROMMI, TIMEOUT_SECONDS, eventually

CONTEST = ["--round-robin", "bot.py", "greedy", "random", "--games", "4"]
CONTEST += ["--rule", "deals=1", "--rule", "max_turns=6"]
OPTIONS = ["--jobs", "1", "--move-seconds", "600", "--json", "--records", "games"]


@pytest.fixture(autouse=True)
def a_bot_that_waits_in_its_fifth_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("""
        import os, time

        games = set()

        def choose(game, events):
            games.add(game["id"])
            if len(games) == 3 and os.path.exists("wait"):
                os.rename("wait", "waiting")
                time.sleep(600)
            return game["legal_moves"][0]
    """)


def restore_signals():
    """A child inherits what its parent ignores: SIGHUP under nohup, SIGINT in a background job."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_DFL)


@contextmanager
def waiting_run(tmp_path):
    Path("wait").touch()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    Path("temporary").mkdir()
    command = [*ROMMI, "arena", *CONTEST, *OPTIONS]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=environment, preexec_fn=restore_signals
    ) as arena:
        try:
            eventually(lambda: Path("waiting").exists() and lines("games.progress") == 3)
            yield arena
        finally:
            arena.kill()


def lines(name):
    return Path(name).read_text().count("\n")


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_end(tmp_path, signum):
    with waiting_run(tmp_path) as arena:
        started = psutil.Process(arena.pid).children(recursive=True)
        arena.send_signal(signum)
        printed, _ = arena.communicate(timeout=TIMEOUT_SECONDS)
    if signum != signal.SIGKILL:
        so_far = json.loads(printed)
        assert (so_far["games"], so_far["finished"], so_far["seed"]) == (4, False, None)
        assert arena.returncode == 128 + signum
    assert eventually(lambda: all(has_ended(process.pid) for process in started))
    assert not list(Path("temporary").iterdir())

    resumed = run(*CONTEST, *OPTIONS, "--resume")
    seed = json.loads(resumed.stdout)["seed"]
    whole = run(*CONTEST, *OPTIONS, "--seed", seed, "--records", "whole")
    assert figures(resumed, "interval") == figures(whole, "interval")
    assert Path("games").read_text() == Path("whole").read_text()
    assert lines("games") == 12


def test_two_runs_cannot_share_their_records(tmp_path):
    with waiting_run(tmp_path):
        assert "Another run is writing to it" in run(*CONTEST, *OPTIONS, "--resume").stderr


@pytest.mark.parametrize("cut", ["games", "games.progress"])
def test_a_file_that_was_cut_short_is_completed(cut):
    whole, records = run(*CONTEST, *OPTIONS, "--resume"), Path("games").read_text()
    os.truncate(cut, Path(cut).stat().st_size - 500)
    assert figures(run(*CONTEST, *OPTIONS, "--resume"), "wins") == figures(whole, "wins")
    assert Path("games").read_text() == records


def test_finished_records_are_reported_again_and_never_overwritten():
    whole, records = run(*CONTEST, *OPTIONS), Path("games").read_text()
    write("this bot no longer loads")
    assert run(*CONTEST, *OPTIONS, "--resume").stdout == whole.stdout
    assert "add --resume" in run(*CONTEST, *OPTIONS).stderr
    assert "differs in --games" in run(*CONTEST, *OPTIONS, "--resume", "--games", 6).stderr
    write("[]\n", "games.progress")
    assert "damaged" in run(*CONTEST, *OPTIONS, "--resume").stderr
    Path("games.progress").unlink()
    assert "nothing can resume" in run(*CONTEST, *OPTIONS, "--resume").stderr
    assert Path("games").read_text() == records


@pytest.mark.parametrize(
    ("edited", "options"), [("ada/bot.py", []), ("ada/weights/first.txt", ["--sandbox"])]
)
def test_a_run_does_not_go_on_with_an_edited_entry(edited, options):
    write("choose = lambda game, events: 'resign'", "ada/bot.py")
    write("", "ada/weights/first.txt")
    command = "ada/bot.py", "greedy", "--games", 4, *OPTIONS, "--resume", *options
    run(*command)
    os.truncate("games", Path("games").stat().st_size - 500)
    before = Path(edited).read_text()

    write(f"{before}  # Better.", edited)
    assert f"{edited}: It has changed since the run began." in run(*command).stderr

    write(before, edited)
    assert (run(*command).exit_code, lines("games")) == (0, 4)
