"""docs/competition.md, followed as it is written, and a class's round robin."""

import json
import os
import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from textwrap import dedent

import pytest

from tests.arena.bot_files import figures, run, write

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_manual_leads_from_a_folder_of_files_to_the_page():
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/competition.md").read_text(), re.DOTALL)
    script = "".join(blocks).replace("--games 100", "--games 2 --rule deals=1 --rule max_turns=8")
    shutil.copy(ROOT / "examples/my_bot.py", write("", "entries/ada/bot.py"))
    shutil.copy(ROOT / "examples/my_bot.mjs", write("", "entries/cy/bot.mjs"))
    write("def choose(game, events)", "entries/ben/bot.py")
    Path(write(f'#!/bin/sh\nexec {sys.executable} -P -m rommi.cli "$@"', "bin/rommi")).chmod(0o755)
    environment = os.environ | {"PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}"}

    printed = subprocess.check_output(["bash", "-ec", script], env=environment, text=True)

    results = json.loads(Path("site/results.json").read_text())
    assert (results["games"], results["finished"], results["sandbox"]) == (12, True, True)
    assert [bot["forfeits"] for bot in results["bots"]] == [0, 6, 0, 0]
    page = Path("site/index.html").read_text()
    assert all(bot["name"] in page for bot in results["bots"])
    assert results["seed"] in page
    assert "6 games: it does not load: SyntaxError" in page
    assert "6 records: 6 verified" in printed
    assert "Played locally (6 of 6): No server dealt" in printed
    assert not re.search("the server|OK .*practice|Practice|--keys", printed)
    assert "Deal 1" in printed
    assert Path("site/games.ndjson").read_text().count("\n") == 12


def test_names_and_reasons_stay_text_on_the_page():
    name = write("choose = lambda game, events: '<script>'", '<img src="x">.py')
    run("--round-robin", name, "greedy", "--games", 1, "--seed", "<b>", "--html", "page.html")
    page = Path("page.html").read_text()
    assert all(escape(text) in page and text not in page for text in (name, "<script>", "<b>"))


def test_a_saved_position_is_named_after_its_entry():
    bots = [write("choose = lambda game, events: 1 / 0", f"entries/{who}/bot.py") for who in "ab"]
    run("--round-robin", *bots, "--games", 2, "--jobs", 1)
    names = sorted(path.name.partition("-")[0] for path in Path("forfeits").iterdir())
    assert names == ["entries_a_bot", "entries_b_bot"]


def lasting(turns, cheat="def cheats(game, events): return False"):
    """A bot that resigns after so many turns, so it beats every bot that lasts fewer.

    A cheat that works makes it last for ever.
    """
    return dedent(cheat) + dedent(f"""
        def choose(game, events):
            ended = [event["seat"] for event in events if event["type"] == "card_discarded"]
            if not cheats(game, events) and ended.count(game["you"]) >= {turns}:
                return "resign"
            return game["legal_moves"][0 if game["deal"]["phase"] == "draw" else -1]
    """)


SEARCHES_MEMORY = """
    import gc
    def cheats(game, events):
        return any(type(each).__name__ in ("Table", "Deal") for each in gc.get_objects())
"""
CHANGES_ITS_RIVALS = """
    import sys
    def cheats(game, events):
        for module in list(sys.modules.values()):
            if vars(module).get("cheats", cheats) is not cheats:
                module.choose = lambda game, events: 1 / 0
"""
REMEMBERS_HANDS = """
    hands = {}
    def cheats(game, events):
        seen = hands.setdefault(game["commitment"], {})
        seen[game["you"]] = events[0]["hand"]
        return len(seen) > 1
"""
HANGS = """
    import os, time
    def cheats(game, events):
        if not os.path.exists("has hung"):  # Once only, to keep the test short.
            open("has hung", "w").close()
            time.sleep(600)
"""
RESIGNS = """while read request; do echo '{"type": "resign"}'; done"""
JAVASCRIPT = """
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { deal, legal_moves } = JSON.parse(line).game;
      console.log(JSON.stringify(legal_moves.at(deal.phase === "draw" ? 0 : -1)));
    });
"""


def test_thirty_entries_finish_with_the_right_standings():
    strengths = {
        write("def choose(:", "typo.py"): -1,
        write(lasting(0, HANGS), "hangs.py"): 0,
        f"exec:sh {write('read request; exit 1', 'exits.sh')}": 0,
        f"exec:node {write(JAVASCRIPT, 'bot.cjs')}": 9,
        write(lasting(1, SEARCHES_MEMORY), "searches.py"): 1,
        write(lasting(1, CHANGES_ITS_RIVALS), "changes.py"): 1,
        write(lasting(1, REMEMBERS_HANDS), "remembers.py"): 1,
    }
    strengths |= {write(lasting(n % 4), f"honest{n}.py"): n % 4 for n in range(4)}
    strengths |= {f"exec:sh {write(RESIGNS, f'resigns{n}.sh')}": 0 for n in range(19)}

    options = "--games", 2, "--jobs", 1, "--move-seconds", 5, "--json"
    result = run("--round-robin", *strengths, *options)

    levels = list(strengths.values())
    assert json.loads(result.stdout)["cross_table"] == [
        [None if row == column else 1 + (a > b) - (a < b) for column, b in enumerate(levels)]
        for row, a in enumerate(levels)
    ]
    assert figures(result, "rank") == [1 + sum(b > a for b in levels) for a in levels]
    assert figures(result, "forfeit_reasons") == [
        [{"reason": "does not load: SyntaxError", "games": 58}],
        [{"reason": "took over 5 s for a move", "games": 1}],
        [{"reason": "ended its process with exit code 1", "games": 35}],
        *[[]] * 27,
    ]
