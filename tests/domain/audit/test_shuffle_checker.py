"""The programs on the audit page, run as a reader would run them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.domain.audit.games import GAMES, KEYS, first, record_of, text_of

PAGE = Path(__file__).parents[3] / "docs" / "audit.md"
CHECKER, LIBRARY_EXAMPLE = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def run_checker(record, folder):
    path = folder / "game.json"
    path.write_text(json.dumps(record))
    # With -I and -S, nothing but the standard library can be imported.
    command = [sys.executable, "-I", "-S", "-c", CHECKER, path]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def test_the_checker_is_short():
    assert len([line for line in CHECKER.splitlines() if line]) <= 25


@pytest.mark.parametrize("name", GAMES)
def test_the_checker_accepts_an_honest_record(name, tmp_path):
    result = run_checker(record_of(name), tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("The shuffles follow")


@pytest.mark.parametrize(
    ("kind", "field", "forge"),
    [
        ("game_created", "commitment", lambda digits: digits[::-1]),
        ("deal_started", "dealer", lambda seat: (seat + 1) % 6),
        ("deal_started", "deck", lambda cards: cards[:-2] + cards[:-3:-1]),
        ("stock_turned", "stock", lambda cards: cards[:-2] + cards[:-3:-1]),
    ],
)
def test_the_checker_names_a_forgery(kind, field, forge, tmp_path):
    record = record_of("reshuffle")
    event = first(record, kind)
    event[field] = forge(event[field])
    result = run_checker(record, tmp_path)
    assert (result.returncode, result.stderr) == (1, f"seq {event['seq']}: wrong {field}\n")


def test_the_library_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("keys.json").write_text(json.dumps(KEYS))
    Path("records.ndjson").write_text(f"{text_of('silent')}\n{text_of('block')}\n", "utf-8")
    exec(LIBRARY_EXAMPLE, {})
    assert capsys.readouterr().out == "silent holds\nblock holds\n"
