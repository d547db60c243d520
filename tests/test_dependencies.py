"""What Rommi relies on in its dependencies, and has seen one of their releases get wrong."""

import re
import tomllib
from pathlib import Path

from openskill.models import PlackettLuce


def test_losers_who_tie_both_lose_rating():
    model = PlackettLuce()

    (winner,), (second,), (third,) = model.rate([[model.rating()] for _ in "abc"], ranks=[0, 1, 1])

    assert winner.mu > model.mu > second.mu == third.mu


def test_every_dependency_has_a_lower_bound_that_the_makefile_can_pin():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]

    for requirement in project["dependencies"]:
        assert re.fullmatch(r"[a-z0-9-]+>=[0-9.]+(,<[0-9.]+)?", requirement)
