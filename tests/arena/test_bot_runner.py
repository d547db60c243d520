"""A bot in a process of its own: how it loads, answers, fails and ends."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rommi.arena.runner import BotFailure, BotLoadError, BotProcess
from rommi.domain import Table
from tests.arena.bot_files import has_ended, write
from tests.server import eventually

TABLE = Table(seed=1)
POSITION = TABLE.view(TABLE.turn), TABLE.events(TABLE.turn)
DRAW = """
def choose(game, events):
    return "draw stock"
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def move_of(name):
    with BotProcess(name, move_seconds=60) as bot:
        bot.start()
        return str(bot.ask(*POSITION))


def test_a_file_runs_as_a_script_does_but_for_its_main_block():
    write("MOVE = 'draw discard'", "mine/wave.py")  # The standard library has a `wave` too.
    source = """
        import os, sys, wave

        assert sys.path[0] == os.path.dirname(__file__) == os.path.abspath("mine")
        assert sys.argv == [__file__]
        choose = lambda game, events: wave.MOVE

        if __name__ == "__main__":
            sys.exit("The main block ran.")
    """
    assert move_of(write(source, "mine/my bot.v2.py")) == "draw discard"


def test_a_bot_reads_the_pickle_that_it_saved_as_a_script():
    name = write("""
        import dataclasses, pathlib, pickle

        @dataclasses.dataclass
        class Model:
            move: str

        def choose(game, events):
            model = pickle.loads(pathlib.Path("model").read_bytes())
            return pickle.loads(pickle.dumps(model)).move

        if __name__ == "__main__":
            pathlib.Path("model").write_bytes(pickle.dumps(Model("draw discard")))
    """)
    subprocess.run([sys.executable, name], check=True)
    assert move_of(name) == "draw discard"


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_bot_thinks_in_threads_and_processes(method):
    name = write(f"""
        import multiprocessing
        from concurrent.futures import ThreadPoolExecutor

        threads = ThreadPoolExecutor(1)
        verb = threads.submit(str, "draw").result()

        def think(source):
            return f"{{verb}} {{source}}"

        def choose(game, events):
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                return threads.submit(pool.apply, think, ["stock"]).result()
    """)
    assert move_of(name) == "draw stock"


def test_what_a_bot_prints_is_its_log_and_its_input_is_empty(capfd):
    name = write("""
        import atexit, ctypes, os, sys

        atexit.register(print, "at exit")

        def choose(game, events):
            assert sys.stdin.read() == ""
            ctypes.CDLL(None).puts(b"from C")
            os.system("cat; echo from a child")
            return "draw stock"
    """)
    assert move_of(name) == "draw stock"
    assert capfd.readouterr() == ("", "from C\nfrom a child\nat exit\n")


@pytest.mark.parametrize(
    "answer",
    [
        "parse_move('lay_off 7H 1')",
        "MappingProxyType({'type': 'lay_off', 'card': parse_card('7H'), 'meld': 1})",
    ],
)
def test_a_move_may_be_made_of_rommis_own_objects(answer):
    name = write(f"""
        from types import MappingProxyType
        from rommi.domain.game import parse_move
        from rommi.domain.game.cards import parse_card

        choose = lambda game, events: {answer}
    """)
    assert move_of(name) == "lay_off 7H 1"


@pytest.mark.parametrize(
    ("failure", "told"),
    [
        ("1 / 0", "raised ZeroDivisionError\nTraceback"),
        ("sys.exit()", "raised SystemExit"),
        ("events.append(events); return events", "returned no move: its answer contains itself"),
        ("return 'x' * 10**6", "answered with over 262,144 bytes"),
        ("os.fork() or time.sleep(600); os._exit(3)", "ended its process with exit code 3"),
        ("os.killpg(0, 9)", "was killed"),
        ("time.sleep(600)", "took over 0.2 s for a move"),
    ],
)
def test_after_a_failure_the_bot_answers_again(failure, told):
    name = write(f"""
        import os, sys, time

        def choose(game, events):
            if not events:
                {failure}
            return "draw stock"
    """)
    with BotProcess(name, move_seconds=0.2 if "took" in told else 60) as bot:
        with pytest.raises(BotFailure, match=told):
            bot.ask(POSITION[0], [])
        bot.move_seconds = 60
        assert str(bot.ask(*POSITION)) == "draw stock"


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("exec:", "names no program"),
        ("exec:no-such-program 1", "no-such-program is not an executable program"),
        ("exec:node 'bot.js", "No closing quotation"),
        ("slow.py", "slow.py has not loaded in 0.2 s"),
    ],
)
def test_a_bot_that_cannot_start_says_why(name, told):
    write("while True: pass", "slow.py")
    with pytest.raises(BotLoadError, match=told):
        BotProcess(name, move_seconds=1, load_seconds=0.2).start()


def test_any_program_is_a_bot():
    write(r"""read request; printf '\357\273\277{"type": "pass"}\r\n'""", "my bot.sh")
    assert move_of("exec:sh 'my bot.sh'") == "pass"


def test_a_program_that_logs_to_its_output_is_told_so():
    with pytest.raises(BotFailure, match="answered 'hello', which is not one line of JSON"):
        move_of("exec:sh -c 'read request; echo hello'")


def test_a_program_that_never_reads_runs_out_of_time(monkeypatch):
    monkeypatch.setattr("rommi.arena.runner.bot_process.START_SECONDS", 0)
    bot = BotProcess("exec:sleep 600", move_seconds=0.2)
    with bot, pytest.raises(BotFailure, match="took over"):
        bot.ask(POSITION[0], POSITION[1] * 10_000)


def test_a_bot_outlives_the_thread_that_started_it():
    with BotProcess(write(DRAW), move_seconds=60) as bot:
        with ThreadPoolExecutor(1) as thread:
            thread.submit(bot.start).result()
        assert str(bot.ask(*POSITION)) == "draw stock"


STARTS_A_DAEMON = """
import os, pathlib
os.system("setsid sleep 600 & echo $! $PPID > pids.new; mv pids.new pids")
"""


def test_closing_ends_all_that_the_bot_started():
    move_of(write(STARTS_A_DAEMON + DRAW))
    assert [has_ended(int(pid)) for pid in Path("pids").read_text().split()] == [True, True]


def test_a_hanging_bot_ends_when_its_owner_is_killed():
    write(STARTS_A_DAEMON + "while True: pass")
    script = "from rommi.arena.runner import *; BotProcess('bot.py', move_seconds=1).start()"
    with subprocess.Popen([sys.executable, "-c", script]) as owner:
        eventually(Path("pids").exists)
        owner.kill()
    assert eventually(lambda: all(has_ended(int(pid)) for pid in Path("pids").read_text().split()))
