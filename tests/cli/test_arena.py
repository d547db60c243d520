import json
from textwrap import dedent

import pytest
from click.testing import CliRunner

from rommi.cli.bots.arena.contest import Contest
from rommi.cli.bots.arena.standings import wilson_interval
from rommi.cli.commands.arena import arena
from rommi.domain.bots import BOTS
from tests.server import rommi

SHORT = ["--rule", "deals=1", "--jobs", "1"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bot_file(tmp_path):
    def write(source, name="bot.py"):
        (tmp_path / name).write_text(dedent(source))
        return name

    return write


def run(*arguments):
    return CliRunner().invoke(arena, [*map(str, arguments)])


def figures(result, name):
    return [bot[name] for bot in json.loads(result.stdout)["bots"]]


def test_every_bot_plays_the_same_cards_from_every_seat():
    contest = Contest(("a", "b", "c"), "rummy", {}, 6, "s", 10)
    deals = [contest.table(game).state.deal for game in range(4)]
    assert deals[0] == deals[1] == deals[2] != deals[3]
    assert {contest.entry_at(game, 1) for game in range(3)} == {0, 1, 2}


def test_the_results_are_a_table():
    result = run("greedy", "RANDOM", "--variant", "Gin", "--games", 4, "--jobs", 1)
    assert result.stdout.startswith("4 games of gin, seed 0\n")
    assert "greedy 4 100.0% 51.0% to 100.0% 0" in " ".join(result.stdout.split())


def test_a_shared_win_counts_as_a_share():
    result = run(*["greedy"] * 3, *SHORT, "--rule", "max_turns=1", "--games", 2, "--json")
    assert json.loads(result.stdout)["games"] == 2
    assert figures(result, "wins") == [2 / 3] * 3
    assert figures(result, "win_rate") == [1 / 3] * 3


def test_a_bot_that_prints_and_wrecks_its_arguments_spoils_nothing(bot_file):
    name = bot_file("""
        import os
        from rommi.domain.bots import BOTS
        print("loading")

        def choose(game, events):
            move = BOTS["greedy"].choose(game, events)
            assert events[0]["type"] == "deal_started" and game["rules"]["deals"] == 1
            os.write(1, b"thinking")
            for part in (*game["legal_moves"], *events, game["rules"], game["deal"]["hand"]):
                part.clear()
            return move
    """)
    result = rommi("arena", name, "greedy", "--rule", "deals=1", "--games", 6, "--json")
    assert figures(result, "name") == [name, "greedy"]
    assert figures(result, "wins") == [3, 3]
    assert figures(result, "forfeits") == [0, 0]
    assert "thinking" in result.stderr


def test_a_seed_repeats_a_run_on_any_number_of_cores(bot_file):
    name = bot_file("""
        import random
        from rommi.domain.bots import BOTS

        greedy = BOTS["greedy"].choose

        def choose(game, events):
            return game["legal_moves"][-1] if random.random() < 0.1 else greedy(game, events)
    """)
    arguments = name, name, name, "--rule", "deals=1", "--games", 12, "--seed", "x", "--json"
    one, two = (figures(run(*arguments, "--jobs", jobs), "wins") for jobs in (1, 2))
    assert one == two
    assert len(set(one)) > 1


@pytest.mark.parametrize(
    ("failure", "told"),
    [
        ("return 1 / 0", "it raised ZeroDivisionError"),
        ("return None", "it returned no move: move: None is not a move."),
        ("return {'type': 'discard', 'card': 'JK'}", "illegal move, discard JK: You do not hold"),
        ("os._exit(3)", "it ended its process with exit code 3"),
        ("time.sleep(600)", "it took over 1 s for a move"),
    ],
)
def test_a_bot_that_fails_forfeits_and_the_others_play_on(bot_file, tmp_path, failure, told):
    name = bot_file(f"""
        import os, time

        def choose(game, events):
            if game["you"] == 0 and game["deal"]["phase"] == "play":
                {failure}
            return game["legal_moves"][0]
    """)
    result = run(name, "greedy", "greedy", *SHORT, "--games", 2, "--move-seconds", 1, "--json")
    assert figures(result, "forfeits") == [1, 0, 0]
    assert sum(figures(result, "wins")) == 2
    assert told in result.stderr
    (saved,) = (tmp_path / "forfeits").iterdir()
    position = json.loads(saved.read_text())
    assert saved.name in result.stderr
    assert (position["game"]["you"], position["game"]["deal"]["phase"]) == (0, "play")
    assert BOTS["greedy"].choose(position["game"], position["events"])["type"] != "draw"


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def choose(:", "SyntaxError"),
        ("import nothing_of_the_kind", "No module named 'nothing_of_the_kind'"),
        ("pick = 1", "has no function choose(game, events)"),
        ("def choose(game): pass", "must be a plain def of (game, events)"),
        ("import os; os._exit(3)", "exit code 3 as it loaded"),
    ],
)
def test_a_bad_file_is_refused_before_any_game(bot_file, source, told):
    result = run(bot_file(source), "greedy", *SHORT)
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("greedy", "for 2 to 6 players, not 1"),
        ("greedy greedy greedy --variant gin", "for 2 players, not 3"),
        ("greedy gredy --jobs 1", "gredy is no built-in bot (random, greedy, expert)"),
        ("greedy greedy --rule jokers", "not NAME=VALUE"),
        ("greedy greedy --rule jokers=9", "from 0 to 4"),
        ("greedy greedy --rule jokes=1", "no such rule"),
    ],
)
def test_a_bad_argument_is_named(arguments, told):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert told in result.stderr


def test_the_interval_is_wilsons():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
