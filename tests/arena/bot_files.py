"""Writing bots into the working directory, and running the arena on them."""

import json
from pathlib import Path
from textwrap import dedent

import psutil
from click.testing import CliRunner

from rommi.cli.main import rommi


def write(source, name="bot.py"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(source))
    return name


def run(*arguments):
    return CliRunner().invoke(rommi, ["arena", *map(str, arguments)], catch_exceptions=False)


def figures(result, name):
    return [bot[name] for bot in json.loads(result.stdout)["bots"]]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
