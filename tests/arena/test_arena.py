"""`rommi arena` at one table: results, forfeits and refusals."""

import json
from pathlib import Path

import pytest

from rommi.arena.contests.contest import Contest
from rommi.arena.contests.results import Forfeit, GameResult
from rommi.arena.contests.standings import Standings
from rommi.domain import Table
from rommi.domain.bots import BOTS
from tests.arena.bot_files import figures, run, write
from tests.server import rommi

EXAMPLES = Path(__file__).parents[2] / "examples"
SHORT = ["--rule", "deals=1", "--jobs", "1"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_seed_names_the_packs_and_every_bot_plays_them_from_every_seat(tmp_path):
    bots = ["greedy", "Greedy", "GREEDY"]
    run(*bots, *SHORT, "--games", 4, "--seed", "s", "--records", "games.ndjson")
    records = list(map(json.loads, (tmp_path / "games.ndjson").read_text().splitlines()))
    tables = [Table.from_record(record, at=1) for record in records]
    packs = [Table(seats=3, seed=seed).state.deal for seed in ("s:0", "s:0", "s:0", "s:1")]
    assert [table.state.deal for table in tables] == packs
    assert [table.view()["seats"][0]["player"]["name"] for table in tables] == [*bots, "greedy"]


def test_the_results_are_a_table():
    result = run("greedy", "RANDOM", "--variant", "Gin", "--games", 4, "--jobs", 1)
    assert result.stdout.startswith("4 games of gin, seed 0\n")
    assert "greedy 4 100.0% 34.2% to 100.0% 0" in " ".join(result.stdout.split())


@pytest.mark.parametrize(("variant", "best"), [("rummy500", max), ("romme", min), ("indian", min)])
def test_the_examples_play_every_game_and_the_better_total_wins(tmp_path, variant, best):
    bots = EXAMPLES / "my_bot.py", f"exec:node {EXAMPLES / 'my_bot.mjs'}"
    options = "--variant", variant, "--games", 1, "--records", "game.json", "--json"
    result = run(*bots, *SHORT, *options)
    scores = Table.from_record(tmp_path / "game.json").scores
    assert figures(result, "forfeits") == [0, 0]
    assert figures(result, "wins") == [score == best(scores) for score in scores]


def test_a_shared_win_counts_as_a_share():
    result = run(*["greedy"] * 3, *SHORT, "--rule", "max_turns=1", "--games", 2, "--json")
    assert json.loads(result.stdout)["games"] == 2
    assert figures(result, "wins") == [2 / 3] * 3
    assert figures(result, "win_rate") == [1 / 3] * 3


def test_a_bot_that_prints_and_wrecks_its_arguments_spoils_nothing():
    name = write("""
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
    result = rommi("arena", name, "greedy", *SHORT, "--games", 2, "--json")
    assert figures(result, "name") == [name, "greedy"]
    assert figures(result, "wins") == [1, 1]
    assert figures(result, "forfeits") == [0, 0]
    assert "thinking" in result.stderr


def test_a_seed_repeats_a_run_on_any_number_of_cores(tmp_path):
    name = write("import random; choose = lambda game, events: random.choice(game['legal_moves'])")
    rules = "--rule", "deals=1", "--rule", "max_turns=9"
    for jobs in ("1", "2"):
        run(name, "random", *rules, "--games", 4, "--seed", "x", "--jobs", jobs, "--records", jobs)
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()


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
def test_a_bot_that_fails_forfeits_and_the_others_play_on(tmp_path, failure, told):
    name = write(f"""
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
def test_a_bad_file_is_refused_before_any_game(source, told):
    result = run(write(source), "greedy", *SHORT)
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
        ("greedy --round-robin", "two bots or more"),
        ("greedy gredy --round-robin", "gredy is no built-in bot"),
        ("greedy greedy greedy --sprt", "--sprt compares two bots"),
        ("greedy greedy --sprt-margin 3", "is for --sprt"),
        ("greedy greedy --memory-mb 300", "is for --sandbox"),
        ("greedy greedy --resume", "needs the --records FILE"),
        ("greedy greedy --records no/games", "no/games: No such file or directory"),
        ("greedy greedy --html no/page", "no is no folder that you can write to"),
        ("greedy greedy --html same --records same", "need different files"),
    ],
)
def test_a_bad_argument_is_named(arguments, told):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert told in result.stderr


def test_a_program_that_is_given_as_a_python_file_is_pointed_to_exec():
    result = run("--round-robin", write("const moves = [];", "cy/bot.mjs"), "greedy")
    assert (result.exit_code, "'exec:node cy/bot.mjs'" in result.stderr) == (2, True)


def test_two_versions_of_a_bot_each_import_their_own_modules():
    write("def choose(game, events): return 'resign'", "old/brain.py")
    write("def choose(game, events): return game['legal_moves'][0]", "new/brain.py")
    bots = [write("from brain import choose", f"{version}/bot.py") for version in ("old", "new")]
    assert figures(run(*bots, *SHORT, "--games", 10, "--json"), "wins") == [0, 10]


def test_the_interval_uses_the_pairing():
    result = run("greedy", "greedy", *SHORT, "--games", 40, "--json")
    assert figures(result, "interval") == [[0.4194, 0.5806]] * 2


def test_a_bot_that_always_hangs_is_not_waited_for_in_every_game():
    name = write("import time; choose = lambda game, events: time.sleep(600)")
    result = run(name, "greedy", *SHORT, "--games", 40, "--move-seconds", 0.05, "--json")
    assert figures(result, "forfeit_reasons")[0] == [
        {"reason": "was withdrawn after timing out in every game", "games": 32},
        {"reason": "took over 0.05 s for a move", "games": 8},
    ]


def test_an_opponents_forfeit_does_not_save_a_hanging_bot_from_withdrawal():
    standings = Standings(Contest(("hangs", "exits"), "rummy", {}, 100, "0", 1, 1))
    for forfeit in [Forfeit(1, "exited"), *[Forfeit(0, "hung", timeout=True)] * 5]:
        assert not standings.hanging()
        standings.add([GameResult((0, 1), [0, 0], [1, 1], [1 - forfeit.entry], [forfeit])])
    assert standings.hanging() == {0}


def test_bots_that_do_not_load_win_nothing_in_a_round_robin(tmp_path):
    bots = write("while True: pass", "slow.py"), write("while True: pass", "slower.py"), "random"
    options = "--games", 2, "--load-seconds", 0.1, "--records", "games.ndjson", "--json"
    result = run("--round-robin", *bots, *options)
    assert json.loads(result.stdout)["cross_table"] == [[None, 0, 0], [0, None, 0], [2, 2, None]]
    assert figures(result, "forfeits") == [4, 4, 0]
    assert "slow.py has not loaded in 0.1 s.\nIt forfeits every game." in result.stderr
    assert len((tmp_path / "games.ndjson").read_text().splitlines()) == 4


@pytest.mark.parametrize(
    ("bots", "most", "verdict"),
    [
        (["greedy", "resigns.py"], 1000, "greedy is better than resigns.py."),
        (["resigns.py", "greedy"], 1000, "resigns.py is not better than greedy"),
        (["greedy", "greedy"], 4, "Undecided"),
    ],
)
def test_sprt_stops_at_its_verdict(bots, most, verdict):
    write("choose = lambda game, events: 'resign'", "resigns.py")
    result = run(*bots, "--sprt", "--rule", "deals=1", "--games", most, "--jobs", 2)
    assert verdict in result.stdout
    assert int(result.stdout.split()[0]) < 30
