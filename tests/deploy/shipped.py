"""The files in deploy/."""

import sys
from pathlib import Path

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="These files are for Linux.")


def shipped(name, changes):
    """The file's text, with this machine's paths, ports and names."""
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        text = text.replace(old, str(new))
    return text
