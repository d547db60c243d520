"""Requests made up from `openapi.yaml`, valid and not: no 500, and no reply that it lacks.

For a longer run: ROMMI_TEST_EXAMPLES=2000 pytest tests/clients/test_schemathesis.py
"""

import json
import os
import random
import re
from contextlib import suppress

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from rommi.api.schemas.events import LONGEST_WAIT
from tests.client import Reply
from tests.server import Server
from tests.spec import SPEC_FILE, check_item, check_reply

EXAMPLES = int(os.environ.get("ROMMI_TEST_EXAMPLES", 10))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]

schema = schemathesis.openapi.from_path(SPEC_FILE, config=schemathesis.Config(seed=1))


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Made-up games could keep the workers of the shared server busy for long."""
    server = Server(tmp_path_factory.mktemp("server"))
    try:
        yield server.start()
    finally:
        server.kill()
    assert [line for line in server.log_lines() if line["level"] == "error"] == []


class Caller:
    """A player with a game in each state, who gives a made-up request something real to act on."""

    def __init__(self, server, session):
        self.url, self.session = server.url, session
        self.random = random.Random(1)
        self.player, other = server.player(), server.player("south")
        mine = {"practice": {"seed": "made up", "dealer": 1}}
        finished = self.player.create(**mine)
        self.player.move(finished, {"type": "resign"})
        self.player.wait_for_end(finished)
        self.games = [
            finished,
            self.player.create(rules={"jokers": 4}, **mine),
            self.player.create(variant="gin", **mine),
            self.player.create(auto_start=False),
            other.create(["me", "open"]),
        ]

    def send(self, case):
        ids = {"game_id": self.random.choice(self.games)[-16:], "player_id": self.player.id}
        if self.random.random() < 0.8:
            case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
        with suppress(KeyError, TypeError, ValueError):
            if 0 < float(case.query["wait"]) <= LONGEST_WAIT:
                case.query["wait"] = 0.01
        return case.call(
            self.url,
            session=self.session,
            headers={"Authorization": f"Bearer {self.player.token}"},
            stream=True,
            hooks={"response": hold_strictly},
        )


@pytest.fixture
def caller(own_server):
    with requests.Session() as session:
        session.trust_env = False
        yield Caller(own_server, session)


def hold_strictly(response, **_):
    """Ends a stream after its first chunk, and finds fields and codes that the spec lacks."""
    path = response.request.path_url.partition("?")[0]
    if response.headers.get("Content-Type") == "text/event-stream":
        response._content = next(response.iter_content(None))
        response.raw.close()
        for data in re.findall(rb"(?m)^data: (.*)$", response.content):
            check_item(path, json.loads(data))
    headers = response.raw._original_response.headers
    check_reply(
        response.request.method, path, Reply(response.status_code, headers, response.content)
    )


@schema.parametrize()
@seed(1)
@settings(max_examples=EXAMPLES, deadline=None, suppress_health_check=list(HealthCheck))
def test_every_reply_is_one_that_the_spec_describes(case, caller):
    case.validate_response(caller.send(case), checks=CHECKS)
