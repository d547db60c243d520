"""`docs/clients.md` says what the server does."""

import json
import re
import subprocess
from pathlib import Path

from rommi.api.http.problems import CODES_BY_STATUS
from rommi.cli.server.settings import read_settings
from tests.spec import check, resolved, spec

GUIDE = (Path(__file__).parents[2] / "docs" / "clients.md").read_text(encoding="utf-8")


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


def test_the_first_turn_is_played(server):
    script = code("A first turn").replace("http://127.0.0.1:8000", server.url)

    output = subprocess.check_output(["sh", "-e", "-c", script], text=True)

    assert re.findall(r'"type":"(card_\w+)"', output) == ["card_drawn", "card_discarded"]


def test_its_requests_fit_the_spec():
    moves = [re.search("`({.*?})`", body)[1] for _, body in rows("The turn loop")]
    tags = spec()["components"]["schemas"]["Move"]["discriminator"]["mapping"]

    assert {json.loads(move)["type"] for move in moves} == set(tags)
    for body in [*moves, code("Batches")]:
        check({"$ref": "#/components/schemas/MoveRequest"}, json.loads(body))
    check({"$ref": "#/components/schemas/NewGame"}, json.loads(code("Creating a game")))


def test_it_has_every_event_with_its_fields():
    told = {
        tag: {"type", "seq", "at", *re.findall(r"\w+", fields.replace("in Gin also", ""))}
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


def test_its_limits_are_the_defaults():
    limits = read_settings({}).api.limits
    rates = [limits.per_player, limits.per_spectator, limits.sign_ups]

    assert [row[1] for row in rows("Limits")] == [
        *(f"{rate.requests:,} in {rate.seconds} seconds" for rate in rates),
        str(limits.unfinished_games),
        str(limits.streams),
    ]
