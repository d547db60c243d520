"""docs/write-a-bot.md, followed step by step, with fewer and shorter games."""

import json
import re
import runpy
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from tests.server import eventually

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/write-a-bot.md").read_text()
FIRST_BOT, *MY_BOT, DEBUG = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    (tmp_path / "first_bot.py").write_text(FIRST_BOT)
    (tmp_path / "my_bot.py").write_text("\n\n".join(MY_BOT))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("ROMMI_TOKEN", raising=False)


def run(command, *more, rules=("--rule", "deals=1", "--rule", "max_turns=30")):
    shorter = ["--games", "2", *rules]
    result = CliRunner().invoke(rommi, [*shlex.split(command)[1:], *shorter, *more])
    assert result.exit_code == 0, result.output
    return result


def test_the_page_builds_the_example():
    assert "\n\n".join(MY_BOT) == (ROOT / "examples/my_bot.py").read_text()


@pytest.mark.parametrize("command", [each for each in COMMANDS if each.startswith("rommi arena")])
def test_its_bots_play_without_a_forfeit(command):
    results = json.loads(run(command, "--json", "--jobs", "1").stdout)
    assert {bot["forfeits"] for bot in results["bots"]} == {0}


def test_a_saved_position_can_be_played_again(tmp_path, monkeypatch, capsys):
    (tmp_path / "broken.py").write_text("def choose(game, events): return game['oops']")
    (tmp_path / "debug.py").write_text(DEBUG)
    run("rommi arena broken.py greedy --jobs 1")
    monkeypatch.syspath_prepend(tmp_path)
    runpy.run_path("debug.py")
    printed = capsys.readouterr().out
    assert printed.count("KeyError: 'oops'") == printed.count("'type': 'draw'") == 2


def test_its_bot_reaches_the_leaderboard(server, spectator):
    play, look = (each.replace("http://127.0.0.1:8000", server.url) for each in COMMANDS[-2:])
    me = re.search(r"my_bot-\w+ \(player:(\w+)\)", run(play, "--games", "1", rules=()).stdout)[1]

    def rated_games():
        board = spectator.all_items(look.removeprefix(f"curl {server.url}"))
        return [row["games"] for row in board if row["player"] and row["player"]["id"] == me]

    assert eventually(lambda: rated_games() == [1])
