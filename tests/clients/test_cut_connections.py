"""Whatever is cut, a client that resends and resumes ends with the log that the server has."""

import json
import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import pytest

from tests.clients.cutting_proxy import CUTS, CuttingProxy
from tests.clients.moves_made import moves_made

MAX_ATTEMPTS = 1000


def attempts(proxy):
    for _ in range(MAX_ATTEMPTS):
        yield closing(HTTPConnection(urlsplit(proxy.url).netloc, timeout=60))
    raise AssertionError("nothing gets through")


def resend(proxy, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    for attempt in attempts(proxy):
        with attempt as connection, suppress(OSError, HTTPException, ValueError):
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            with connection.getresponse() as response:
                reply = json.load(response)
            assert response.status in (200, 201), reply
            return reply
    return None


def follow(proxy, token, path):
    """Every event of the stream. A message counts once its blank line has come."""
    events, headers = [], {"Authorization": f"Bearer {token}"}
    for attempt in attempts(proxy):
        with attempt as connection, suppress(OSError, HTTPException):
            connection.request("GET", f"{path}/stream", headers=headers)
            with connection.getresponse() as response:
                if response.status == 204:
                    return events
                for message in messages(response):
                    events.append(json.loads(message["data"]))
                    headers["Last-Event-ID"] = message["id"]
    return None


def messages(response):
    fields = {}
    for line in response:
        if line != b"\n":
            name, _, value = line.decode().rstrip("\n").partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield fields
            fields = {}


def play(proxy, token, path, choose):
    """The moves that were sent, and the events in their replies."""
    sent, received, game = [], [], resend(proxy, token, path)
    while game["status"] != "finished":
        if game["legal_moves"]:
            sent.append(choose(game["legal_moves"]))
            reply = resend(proxy, token, f"{path}/moves", sent[-1])
            received, game = received + reply["events"], reply["game"]
        else:
            resend(proxy, token, f"{path}/events?after={game['version']}&wait=5")
            game = resend(proxy, token, path)
    return sent, received


@pytest.mark.parametrize("seed", [1, 2])
def test_a_client_that_resends_and_resumes_loses_nothing_and_doubles_nothing(server, north, seed):
    new_game = {
        "seats": ["me", "bot:greedy"],
        "rules": {"deals": 2, "jokers": 2, "max_turns": 16},
        "practice": {"seed": f"cut {seed}"},
    }
    with (
        ThreadPoolExecutor() as pool,
        CuttingProxy(server.port, seed, share=0.6) as requests,
        CuttingProxy(server.port, seed, share=1, longest_part=1500) as streams,
    ):
        game_id = resend(requests, north.token, "/v1/games", new_game)["id"]
        path = f"/v1/games/{game_id}"
        following = pool.submit(follow, streams, north.token, path)
        sent, received = play(requests, north.token, path, random.Random(seed).choice)
        streamed = following.result()

    log = north.events(path)
    assert streamed == log
    assert moves_made(log, seat=0) == sent
    assert received == [log[event["seq"] - 1] for event in received]
    assert [game["id"] for game in north.all_items("/v1/games", player="me")] == [game_id]
    assert set(requests.cuts) == set(streams.cuts) == set(CUTS)
    assert streams.cuts["in_reply"] >= 5
