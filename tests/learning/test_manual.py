"""docs/learning.md, held against the code."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.learning import Encoding
from rommi.learning.rows import DEALS, DECISIONS

PAGE = (Path(__file__).parents[2] / "docs/learning.md").read_text()


def names_in_tables(heading):
    """The names in the first column of each table under a heading."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`(\w+)`", "".join(re.findall(r"^\| `[^|]*", section, re.MULTILINE)))


def test_the_examples_run_and_print_what_the_page_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    arena, export = re.findall(r"^rommi (.*records\.ndjson.*)", PAGE, re.MULTILINE)
    for command in (f"{arena} --games 2 --rule deals=1 --jobs 1", export):
        assert CliRunner().invoke(rommi, command).exit_code == 0
    names = {}
    for code, output in re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.S):
        exec(code, names)
        assert capsys.readouterr().out == output
    assert names["inputs"].shape == (len(names["targets"]), 636)


@pytest.mark.parametrize(
    "row", re.findall(r"^\| `(\w+)` \| (\d) \| `(.*)` \| ([\d,]+) \| ([\d,]+) \|", PAGE, re.M)
)
def test_the_sizes_of_the_spaces(row):
    variant, seats, rules, *sizes = row
    encoding = Encoding(variant, int(seats), json.loads(rules))
    [cells] = encoding.observation_space()["observation"].shape
    assert [f"{len(encoding.moves):,}", f"{cells:,}"] == sizes


def test_the_numbers_of_the_actions_in_gin():
    assert [str(Encoding().move(number)) for number in (0, 1, 2, 53, 54, 105, 106)] == [
        *("draw stock", "draw discard", "discard AC", "discard KS"),
        *("knock AC", "knock KS", "pass"),
    ]


def test_every_field_and_column_is_listed_in_its_order():
    listed = names_in_tables("Observations")
    tables = [Encoding(name, 2, {"jokers": 1}) for name in ("rummy", "rummy500", "romme")]
    shapes = [each.shapes for each in (*tables, Encoding("indian"))]
    assert set(listed) == set().union(*shapes)
    for fields in shapes:
        assert [name for name in listed if name in fields] == list(fields)
    assert names_in_tables("Data from finished games") == DECISIONS.names + DEALS.names
