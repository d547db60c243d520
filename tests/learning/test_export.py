import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from rommi import learning
from rommi.cli.main import rommi
from rommi.domain import Table
from rommi.learning import export as parquet
from tests.domain.audit.games import GAMES, first, log_of, record_of, text_of
from tests.domain.game.random_games import some_move
from tests.learning.test_encoding import stacked
from tests.peak_memory import peak_memory
from tests.server import eventually

RELEASED = Path(__file__).parents[1] / "fixtures/0.1.0/records.ndjson"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text(text_of("packs"), "utf-8")
    return tmp_path


def export(*arguments, piped=None):
    return CliRunner().invoke(rommi, ["export", *arguments], piped, catch_exceptions=False)


def rows_of(*records):
    result = export(
        "out.parquet", "--force", "--deals", "deals.pq", piped="\n".join(map(json.dumps, records))
    )
    assert result.exit_code == 0, result.output
    return pq.read_table("out.parquet").to_pylist()


def files(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize(
    "setting",
    [
        ("gin", 2, {"deals": 2, "knock_limit": 30}),
        ("rummy", 3, {"deals": 2, "jokers": 2, "decks": 2}),
        ("rummy", 6, {"deals": 1, "empty_stock": "block", "meld_before_lay_off": True}),
        ("rummy", 6, {"deals": 1, "empty_stock": "reshuffle", "max_turns": 30}),
        ("rummy500", 2, {"deals": 1, "jokers": 4, "max_turns": 12}),
        ("indian", 3, {"target_score": 30, "max_turns": 12}),
    ],
)
def test_the_rows_are_the_steps_of_the_environment(setting):
    env, rng, steps = learning.env(*setting), random.Random(1), []
    env.reset(1)
    while (seat := env.table.turn) is not None:
        move, deal = some_move(env.table, rng), env.table.view(seat)["deal"]
        for action in env.encoding.actions(move):
            seen = env.last()[0]
            steps.append(
                {
                    "seq": env.table.version + 1,
                    "seat": seat,
                    **{name: deal[name] for name in ("phase", "hand", "discard", "stock")},
                    "observation": seen["observation"].tolist(),
                    "legal_moves": list(map(str, env.table.legal_moves())),
                    "move": str(move),
                    "legal_actions": seen["action_mask"].nonzero()[0].tolist(),
                    "action": action,
                }
            )
            env.step(action)
    rows = rows_of(env.table.record())
    for row in rows:
        if not env.encoding.shapes.get("jokers_for"):
            moves = [str(env.encoding.moves[each]) for each in row["legal_actions"]]
            assert moves == row["legal_moves"]
        row["legal_actions"].sort()
    assert [{name: row[name] for name in steps[0]} for row in rows] == steps


def test_playing_the_rows_gives_each_game_again():
    names = ["jokers", "reshuffle", "turn_over", "block", "gin", "packs"]
    rows = rows_of(*map(record_of, names))
    for number, name in enumerate(names):
        table = Table.from_record(record_of(name), at=1)
        for row in (row for row in rows if row["record"] == number):
            assert (row["game"], row["seq"]) == (name, table.version + 1)
            table.play(row["move"])
        assert table.version == len(log_of(name))


def test_a_row_says_who_moved_and_how_it_ended():
    rows = rows_of(*map(record_of, GAMES))
    by_game = {name: [row for row in rows if row["game"] == name] for name in GAMES}
    take, knock, later, *_ = by_game["packs"]
    assert (take["player"], take["player_id"], take["deal_points"]) == ("north", "n", 7)
    assert (knock["move"], later["deal"], later["scores"]) == ("knock KD", 2, [7, 0])
    assert {row["player"] for row in by_game["packs"]} == {"north", "bot:greedy"}
    assert {row["automatic"] for row in by_game["packs"]} == {False}
    assert by_game["clocks"][0]["automatic"]
    [drawn] = by_game["resigned"]
    assert (drawn["deal_points"], drawn["won"]) == (None, drawn["seat"] == 0)
    assert by_game["cancelled"] == []

    deals = pq.read_table("deals.pq").to_pylist()
    for number, name in enumerate(GAMES):
        check_deals([row for row in deals if row["record"] == number], record_of(name)["events"])


def check_deals(rows, events):
    started, ended, scored = (
        {event["deal"]: event for event in events if event["type"] == f"deal_{kind}"}
        for kind in ("started", "ended", "scored")
    )
    assert [row["deal"] for row in rows] == list(started)
    for row in rows:
        start, end, score = (each.get(row["deal"]) for each in (started, ended, scored))
        assert all(row[name] == start.get(name) for name in ("seq", "dealer", "upcard", "wild"))
        if score:
            assert (row["ending"], row["hands"]) == (end["reason"], end["hands"])
            assert (row["winner"], row["scores"]) == (score["winner"], score["scores"])
        else:
            assert (row["ending"], row["points"]) == (events[-1]["reason"], None)


def test_where_points_count_against_a_seat_the_rows_say_who_did_better():
    table = Table("indian", 3, {"target_score": 40}, dealer=1)
    table.play("draw stock")
    table.play(table.legal_moves()[0])
    while table.turn is not None:
        table.play("drop" if table.turn else table.legal_moves()[0])
    leads = {(row["deal"], row["seat"]): row["deal_points"] for row in rows_of(table.record())}
    assert leads == {(1, 0): 20, (1, 1): -20, (1, 2): -40, (2, 1): -20}
    deals = pq.read_table("deals.pq", columns=["ending", "dropped", "turns", "points"])
    assert deals.to_pylist() == [
        {"ending": "dropped", "dropped": [1, 2], "turns": 4, "points": [0, 20, 40]},
        {"ending": "dropped", "dropped": [1], "turns": 1, "points": [0, 20, None]},
    ]


def test_a_run_that_legal_moves_leaves_out_has_its_rows():
    hands = ("3H 4H 5H 6H JK 2C 2D 8S 9S TC JD KS KC", "7H 9H AC AD 3S 4S 8C 9D QC QD 5C 6D TD")
    table = stacked(*hands, rest="2H 7C KH", variant="rummy500", jokers=1, deals=1)
    for move in ("draw stock", "discard 7C", "draw stock", "discard KH", "draw discard 3"):
        table.play(move)
    run = "meld 2H 3H JK:4H 5H"
    assert run not in map(str, table.legal_moves())
    table.play(run)
    table.play("resign")
    rows = [row for row in rows_of(table.record()) if row["move"] == run]
    assert [row["action"] in row["legal_actions"] for row in rows] == [True, True]


def test_it_reads_several_files_and_what_the_first_release_wrote():
    result = export("game.json", str(RELEASED), "out.parquet")
    table = pq.read_table("out.parquet", columns=["variant"])
    assert result.output == f"Wrote {len(table):,} decisions to out.parquet.\n"
    assert set(table["variant"].to_pylist()) == {"gin", "rummy"}


def test_memory_does_not_grow_with_the_records(monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_AT_ONCE", 50)

    def peak(games):
        with Path("out.parquet").open("wb") as file:
            return peak_memory(lambda: parquet.write_parquet([log_of("block")] * games, file))

    assert peak(3) * 1.5 > peak(12)


def overscored():
    record = record_of("packs")
    first(record, "deal_scored")["points"] = 8
    return json.dumps(record)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (overscored(), 1, "bad.json: Game packs is wrong. seq"),
        (text_of("packs")[:-9], 2, "bad.json: The JSON on line 1 is broken or cut off"),
        (text_of("packs").replace('"rules_version": 3', '"rules_version": 99'), 2, "newer Rommi"),
    ],
    ids=["wrong", "cut off", "newer"],
)
def test_a_bad_record_is_named_and_the_old_file_stays(folder, text, code, words):
    Path("bad.json").write_text(text)
    Path("out.parquet").write_text("old")
    result = export("game.json", "bad.json", "out.parquet", "--force")
    assert (result.exit_code, words in result.stderr) == (code, True), result.stderr
    assert Path("out.parquet").read_text() == "old"
    assert files(folder) == {"game.json", "bad.json", "out.parquet"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["game.json", "old.parquet"], "old.parquet exists"),
        (["game.json", "game.json", "--force"], "The last argument is the file to write"),
        (["game.json", "nowhere/out.parquet"], "Cannot write nowhere/out.parquet: No such file"),
        (["game.json", "out.parquet", "--deals", "old.parquet"], "old.parquet exists"),
        (["--deals", "game.json", "out.parquet", "--force"], "--deals takes the file to write"),
        (["game.json", "out.parquet", "--deals", "./out.parquet"], "need different files"),
        (["missing.json", "out.parquet"], "missing.json: It cannot be read"),
    ],
)
def test_a_wrong_path_is_named_and_nothing_is_lost(folder, arguments, words):
    Path("old.parquet").write_text("old")
    assert words in export(*arguments).stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "game.json": text_of("packs"),
        "old.parquet": "old",
    }


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "rommi.learning.export")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = export("game.json", "out.parquet")
    assert result.exit_code == 2
    assert "needs pyarrow, which is in the extra rommi[learning]" in result.stderr


def test_stopping_it_leaves_no_file(folder):
    command = [sys.executable, "-P", "-m", "rommi.cli", "export", "-", "out.parquet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        eventually(lambda: list(folder.glob(".rommi-export-*/unfinished")))
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 1
    assert files(folder) == {"game.json"}
