import re
import tomllib
from pathlib import Path


def test_every_dependency_has_a_lower_bound_that_the_makefile_can_pin():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]

    for requirement in project["dependencies"]:
        assert re.fullmatch(r"[a-z0-9-]+>=[0-9.]+(,<[0-9.]+)?", requirement)
