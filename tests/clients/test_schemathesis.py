"""Requests made up from `openapi.yaml`, valid and not: no 500, and no reply that it lacks.

For a longer run: ROMMI_TEST_EXAMPLES=500 pytest tests/clients/test_schemathesis.py
"""

import json
import os
import random
import re
from contextlib import suppress
from copy import deepcopy

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.pytest.lazy import get_all_tests
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from rommi.api.schemas.fields import MAX_WAIT_SECONDS
from tests.client import Client, Reply
from tests.receiver import Receiver
from tests.server import TIMEOUT_SECONDS, Server
from tests.spec import check_item, check_reply, spec
from tests.tournaments import set_up

EXAMPLES = int(os.environ.get("ROMMI_TEST_EXAMPLES", 10))
OPERATIONS = [each["operationId"] for item in spec()["paths"].values() for each in item.values()]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def api():
    document = deepcopy(spec())
    # Generating 52 cards is slow, and random ones would not be a whole pack anyway.
    del document["components"]["schemas"]["Practice"]["properties"]["decks"]["items"]["minItems"]
    return schemathesis.openapi.from_dict(document, config=schemathesis.Config(seed=1))


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def own_server(tmp_path_factory, receiver):
    """Made-up games could keep the workers of the shared server busy for long."""
    server = Server(tmp_path_factory.mktemp("server"), WEBHOOK_HOSTS=receiver.host)
    try:
        yield server.start()
    finally:
        server.kill()
    assert [line for line in server.log_lines() if line["level"] == "error"] == []


class Caller:
    """A player with a game in each state, who gives a made-up request something real to act on."""

    def __init__(self, server, session, receiver):
        self.receiver = receiver
        self.url, self.session, self.sent = server.url, session, 0
        self.random = random.Random(1)
        self.player, self.other = server.player(), server.player("south")
        self.games = self.new_games()

    def new_games(self):
        player, practice = self.player, {"seed": "made up", "dealer": 1}
        finished, to_draw, to_play = (player.create(practice=practice) for _ in range(3))
        player.move(finished, {"type": "resign"})
        player.move(to_play, {"type": "draw", "source": "stock"})
        player.wait_for_end(finished)
        gin = player.create(variant="gin", practice=practice)
        in_lobby = [player.create(auto_start=False), self.other.create(["me", "open"])]
        return [finished, to_draw, to_play, gin, *in_lobby]

    def send(self, case):
        ids = {"game_id": self.random.choice(self.games)[-16:], "player_id": self.player.id}
        if "{token_id}" in case.path:
            ids["token_id"] = self.player.post("/v1/players/me/tokens", {"label": "x"}, 201)["id"]
        if "{tournament_id}" in case.path:
            entrants = [self.other, self.player][: self.random.randrange(3)]
            ids["tournament_id"] = set_up(self.player, entrants)[-16:]
        if case.path.endswith("/webhook") and self.random.random() < 0.7:
            self.receiver.subscribe(self.player)
            with suppress(KeyError, TypeError):
                case.body["url"] = f"{self.receiver.url}/" + case.body["url"]
        if self.random.random() < 0.8:
            case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
        if isinstance(case.body, dict) and self.random.random() < 0.5:
            # With a random one, the move would never reach the rules.
            case.body.pop("expected_version", None)
        for fields in (case.query, case.body):
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                if 0 < float(fields["wait"]) <= MAX_WAIT_SECONDS:
                    fields["wait"] = 0.01
        self.sent += 1
        response = case.call(
            self.url,
            session=self.session,
            headers={"Authorization": f"Bearer {self.player.token}"},
            stream=True,
            timeout=TIMEOUT_SECONDS,
            hooks={"response": hold_strictly},
        )
        if case.path.endswith("/moves") and response.status_code == 200:
            self.games = self.new_games()  # Or they would soon all be resigned.
        if (case.path, response.status_code) == ("/v1/players/me", 204):
            self.player = Client(self.url).sign_up("north")
        return response


@pytest.fixture
def caller(own_server, receiver):
    with requests.Session() as session:
        session.trust_env = False
        yield Caller(own_server, session, receiver)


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


@pytest.mark.parametrize("operation_id", OPERATIONS)
def test_every_reply_is_one_that_the_spec_describes(api, caller, operation_id):
    def exchange(case):
        case.validate_response(caller.send(case), checks=CHECKS)

    # `api.parametrize` would make up all cases in every process that collects the tests, and
    # `from_fixture`, which is built on this function, fails under pytest 9.2.
    (made,) = get_all_tests(
        schema=api.include(operation_id=operation_id),
        test_func=exchange,
        settings=settings(max_examples=EXAMPLES, deadline=None, suppress_health_check=HealthCheck),
        given_kwargs=None,
    )
    _, run_cases = made.ok()
    run_cases()

    assert caller.sent
