"""One recorded game of each variant, so that no rule changes unnoticed.

After a change that is meant, record them again: `python -m tests.domain.game.test_playthroughs`.
"""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from rommi.domain.game import VARIANTS
from tests.domain.game.random_games import positions

FOLDER = Path(__file__).with_name("playthroughs")
TABLES = {
    "rummy": (3, {"jokers": 3, "deals": 2}, 1),
    "gin": (2, {"deals": 3, "box_bonus": 25, "game_bonus": 100}, 1),
    "rummy500": (3, {"jokers": 2, "deals": 1}, 1),
    "romme": (2, {"deals": 1}, 1),
    "indian": (3, {"target_score": 60}, 1),
}


def playthrough(variant):
    tables = list(positions(variant, *TABLES[variant]))
    lines = [*map(json.dumps, tables[0].events("all", after=0))]
    for before, table in pairwise(tables):
        lines.append(f"seat {before.turn} may: {', '.join(sorted(map(str, before.legal_moves())))}")
        lines += map(json.dumps, table.events("all", after=before.version))
    return [*lines, json.dumps(tables[-1].view("all"))]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_game_goes_as_recorded(variant):
    assert playthrough(variant) == (FOLDER / f"{variant}.txt").read_text().splitlines()


if __name__ == "__main__":
    for name in VARIANTS:
        (FOLDER / f"{name}.txt").write_text("\n".join(playthrough(name)) + "\n")
