"""`docs/clients.md` says what the server does."""

import json
import re
from dataclasses import fields
from pathlib import Path

from rommi.api.http.problems import CODES_BY_STATUS
from rommi.api.settings import Limits
from rommi.server.settings import read_settings
from tests.spec import check, resolved, spec

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "clients.md").read_text(encoding="utf-8")


def section(heading):
    return GUIDE.split(f"# {heading}\n")[1].split("\n#")[0]


def code(heading):
    return re.search(r"```\w+\n(.*?)```", section(heading), re.DOTALL)[1]


def rows(heading):
    """The cells of the section's first table, without its head."""
    table = re.search(r"(^\|.*\n)+", section(heading), re.MULTILINE)[0]
    return [line[2:-2].split(" | ") for line in table.splitlines()[2:]]


def names(cell):
    return re.findall(r"`(\w+)`", cell)


def test_its_requests_fit_the_spec():
    moves = [re.search("`({.*?})`", body)[1] for _, body in rows("The turn loop")]
    tags = spec()["components"]["schemas"]["Move"]["discriminator"]["mapping"]

    assert {json.loads(move)["type"] for move in moves} == set(tags)
    for body in [*moves, code("Batches")]:
        check({"$ref": "#/components/schemas/MoveRequest"}, json.loads(body))
    check({"$ref": "#/components/schemas/NewGame"}, json.loads(code("Creating a game")))


def test_it_has_every_event_with_its_fields():
    told = {
        tag: {"type", "seq", "at", *re.findall(r"\w+", fields)}
        for tags, fields in rows("Events")
        for tag in names(tags)
    }

    mapping = spec()["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    assert told == {tag: set(resolved({"$ref": to})["properties"]) for tag, to in mapping.items()}


def test_it_has_every_error_with_its_status():
    told = {(int(status), name) for status, codes, _ in rows("Errors") for name in names(codes)}

    assert told == {(status, name) for status, codes in CODES_BY_STATUS.items() for name in codes}


def test_its_error_is_one_that_the_server_gives(north):
    reply = north.request("POST", "/v1/games", {"seats": ["me", "open"], "rules": {"jokers": 9}})

    assert reply.json == json.loads(code("Errors"))


def test_the_limits_defaults_are_those_that_it_links_to():
    page = (DOCS / "running.md").read_text(encoding="utf-8")
    told = dict(re.findall(r"^\| `(ROMMI_LIMIT_\w+)` \| `(.+?)` \|", page, re.MULTILINE))

    assert len(told) == len(fields(Limits))
    assert read_settings(told).api.limits == read_settings({}).api.limits
