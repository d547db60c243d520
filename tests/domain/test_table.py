import copy
import json
import pickle
import random
import re
import subprocess
import sys
from numbers import Integral
from pathlib import Path

import pytest

from rommi.domain import Refusal, Table
from rommi.domain.audit import Fault, Unreadable, make_record
from rommi.domain.game import replay
from rommi.domain.game.cards import fresh_pack, spell
from tests.domain.game.random_games import positions

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def table():
    """From a fresh pack, so that seat 0 has every other card from the ace of clubs on."""
    return Table(dealer=1, decks=[spell(fresh_pack())])


def played_out(table):
    rng = random.Random(1)
    while not table.finished:
        table.play(rng.choice(table.legal_moves()))
    return table


def test_a_seed_repeats_a_game_and_no_seed_does_not():
    first, again, other = (played_out(Table("gin", 2, {"deals": 2}, seed)) for seed in (1, 1, 2))
    assert first.log == again.log != other.log
    assert Table().hand(0) != Table().hand(0)
    assert first.turn is None
    assert first.winners


def test_a_move_is_an_object_a_body_or_text(table):
    table.play(table.legal_moves()[0])
    table.play({"type": "discard", "card": "a♣"})
    table.play("Draw Discard")
    assert (table.turn, table.hand(1)[0].name) == (1, "AC")


@pytest.mark.parametrize(
    ("move", "seat", "code"),
    [("discard AC", None, "wrong_phase"), ("draw stock", 1, "not_your_turn"), (None, 0, "invalid")],
)
def test_a_refused_move_changes_nothing(table, move, seat, code):
    before = table.copy()
    with pytest.raises(Refusal) as caught:
        table.play(move, seat)
    assert caught.value.code.startswith(code)
    assert (table.state, table.log) == (before.state, before.log)


def test_a_seat_can_resign_out_of_turn(table):
    table.play("resign", seat=1)
    assert (table.finished, table.winners) == (True, (0,))


@pytest.mark.parametrize("seat", [2, -1, True, "0", 0.0])
def test_a_seat_that_is_not_there_is_named(table, seat):
    calls = (table.view, table.events, table.text, table.hand, table.redeal)
    for call in (*calls, lambda seat: table.play("resign", seat)):
        with pytest.raises(ValueError, match=f"no seat {seat!r} at this table. Use 0 to 1"):
            call(seat)


@pytest.mark.parametrize("seats", [1, -1, 10**12, "2", 2.0])
def test_a_wrong_number_of_seats_is_named(seats):
    with pytest.raises(Refusal, match=f"for 2 to 6 players, not {seats!r}"):
        Table(seats=seats)


class Int64:
    """Like NumPy's integers, it is a registered integer type and no subclass of `int`."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


Integral.register(Int64)


def test_other_integer_types_do_for_an_int():
    def calls(number):
        table = Table("rummy", number(3), {"jokers": number(2)}, 7, dealer=number(2))
        table.play("draw stock", number(0))
        with pytest.raises(Refusal) as refused:
            table.play({"type": "lay_off", "card": table.hand(0)[0], "meld": number(0)})
        return (
            refused.value.code,
            json.dumps([table.view(number(0)), table.events(number(0), after=number(2))]),
            (table.hand(number(1)), table.text(number(1))),
            (table.at(number(6)).log, table.redeal(number(0), number(1)).log),
        )

    assert calls(Int64) == calls(int)


def test_the_text_of_gin_shows_the_knock_limit():
    table = Table("gin", rules={"oklahoma": True}, seed=1)
    assert table.view()["deal"]["knock_limit"] != 10
    assert f"knock limit is {table.view()['deal']['knock_limit']}" in table.text(0)


def test_only_a_finished_table_has_a_record(table):
    with pytest.raises(ValueError, match="Only a finished game"):
        table.record()
    table.play("resign")
    assert Table.from_record(table.record()).view("all") == table.view("all")


def test_events_are_those_of_the_current_deal_unless_asked_otherwise():
    table = Table(rules={"max_turns": 1})
    table.play("draw stock")
    table.play(table.legal_moves()[-1])
    assert [(event["type"], event["deal"]) for event in table.events(0)] == [("deal_started", 2)]
    assert [event["seq"] for event in table.events(after=2)] == [*range(3, table.version + 1)]


def test_it_prints_every_hand_and_its_text_only_the_viewers(table):
    table.play("draw discard")
    assert str(table).splitlines() == [
        "Basic Rummy, deal 1, seat 0 to play",
        "> seat 0, score   0: AC 3C 5C 7C 9C JC KC 2D 4D 6D 8D",
        "  seat 1, score   0: 2C 4C 6C 8C TC QC AD 3D 5D 7D",
        "  stock 31, pile empty",
    ]
    assert table.text(1).splitlines()[1] == "> seat 0, score   0:" + " ??" * 11
    assert repr(table) == "<Table rummy, deal 1, seat 0 to play, scores 0-0>"


def test_it_prints_a_shared_win():
    table = played_out(Table(seats=3, rules={"deals": 1, "max_turns": 1}, seed=1))
    assert repr(table) == "<Table rummy, won by seats 0, 1 and 2, scores 0-0-0>"


@pytest.mark.parametrize(
    "copier", [Table.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_plays_on_by_itself_and_to_the_same_end(copier):
    table = Table(rules={"deals": 2, "jokers": 2, "max_turns": 20}, seed=1)
    table.play("draw discard")
    version, twin = table.version, played_out(copier(table))
    assert table.version == len(table.log) == version
    assert played_out(table).log == twin.log


@pytest.mark.parametrize(
    "setting",
    [
        ("rummy", 6, {"deals": 3, "max_turns": 25}, 1),
        ("rummy", 6, {"deals": 2, "empty_stock": "block"}, 1),
        ("gin", 2, {"deals": 2}, 1),
    ],
)
def test_any_seq_leads_to_the_position_at_the_end_of_its_move(setting):
    tables = list(positions(*setting))
    for seq in range(1, tables[-1].version + 1):
        live = next(table for table in tables if table.version >= seq)
        rewound = tables[-1].at(seq)
        assert (rewound.state, rewound.log) == (live.state, live.log)


@pytest.mark.parametrize("seq", [0, -1, 6, "3"])
def test_a_seq_that_is_not_there_is_named(table, seq):
    with pytest.raises(ValueError, match=f"no seq {seq!r}: this game has 1 to 5"):
        table.at(seq)


@pytest.fixture(scope="module")
def finished():
    return played_out(Table("gin", rules={"deals": 2}, seed=1))


def test_a_record_opens_from_a_dict_or_a_file(finished, tmp_path):
    record, path = make_record(finished.log), tmp_path / "game.json"
    path.write_text(json.dumps(record, indent=2), encoding="utf-8-sig")
    for source in (record, path, str(path)):
        assert Table.from_record(source).state == finished.state


def test_play_goes_on_from_the_middle_of_a_record(finished):
    table = Table.from_record(make_record(finished.log), at=20)
    assert table.state == finished.at(20).state
    assert replay(played_out(table).log) == table.state


def test_what_is_not_one_true_record_is_refused(finished, tmp_path):
    record, path = make_record(finished.log), tmp_path / "games.ndjson"
    path.write_text(f"{json.dumps(record)}\n" * 2)
    with pytest.raises(ValueError, match="has several records"):
        Table.from_record(path)
    for other in ({}, [record], None):
        with pytest.raises(Unreadable):
            Table.from_record(other)
    record["events"][-1]["scores"] = [999, 0]
    with pytest.raises(Fault, match=f"seq {finished.version}"):
        Table.from_record(record)


def test_importing_the_table_loads_no_server():
    code = "import sys; from rommi.domain import Table; Table(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rommi.domain.table" in loaded
    assert not {"flask", "redis", "cryptography"} & set(loaded)


def test_the_examples_in_the_manual_run_and_print_what_it_shows(
    finished, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(json.dumps(make_record(finished.log)))
    page = (DOCS / "table.md").read_text()
    examples = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.DOTALL)
    assert len(examples) >= 5
    names = {}
    for code, output in examples:
        exec(code, names)
        assert capsys.readouterr().out == output


def test_a_variants_name_may_have_any_letter_case():
    assert Table("Gin").view()["variant"] == "gin"
