import re

import pytest

from rommi.api.routes import RESOURCES
from rommi.domain.services.write_path import now
from rommi.domain.store.rate_limits import Rate
from rommi.domain.store.tokens import MAX_TOKENS, Terms
from tests.api.tables import DRAW, id_of, idle_turn, seated
from tests.api.test_tokens import TOKENS, works
from tests.client import Client
from tests.oauth import App
from tests.spec import spec

OPERATIONS = [operation for resource in RESOURCES for operation, _ in resource.operations]
ME = "/v1/players/me"


def lesser(player, **terms):
    added = player.post(TOKENS, {"label": "lesser", **terms}, expect=201)
    return Client(player.url, added["token"], player.id)


def lasting_ms(store, player, ms):
    token = store.tokens.add(player.id, Terms(now(), "brief", expires_at=now() + ms))
    return Client(player.url, token.secret, player.id)


def call(client, operation):
    return client.request(operation.method, re.sub(r"{\w+}", "a" * 16, operation.path))


def test_the_spec_shows_a_scope_for_every_route_that_writes_or_is_about_oneself():
    needs = {
        f"{method.upper()} {path}": each.get("security") and each["security"][0]["token"]
        for path, item in spec()["paths"].items()
        for method, each in item.items()
        if method != "get" or path.startswith(ME)
    }

    def needing(scopes):
        return {route for route in needs if (needs[route] or []) == scopes}

    assert needing([]) == {"POST /v1/players", "POST /v1/tokens", "POST /v1/authorizations/check"}
    assert needing(["read"]) == {f"GET {ME}", f"GET {ME}/stream", "POST /v1/games/{game_id}/check"}
    assert not [route for route in needing(["play"]) if ME in route]


@pytest.mark.parametrize(
    ("scope", "beyond"), [("read", {"play", "account"}), ("play", {"account"})]
)
def test_a_token_is_refused_by_the_routes_beyond_its_scope_and_no_others(north, scope, beyond):
    client = lesser(north, scopes=[scope])
    for operation in OPERATIONS:
        if operation.access in beyond:
            reply = call(client, operation)
            assert (reply.code, reply.json["scope"]) == ("insufficient_scope", operation.access)
            assert f'scope="{operation.access}"' in reply.headers["WWW-Authenticate"]
        elif operation.path != f"{ME}/stream":
            assert call(client, operation).code != "insufficient_scope"


def test_a_token_that_has_just_read_a_hand_cannot_move(north, south):
    path, reader = seated([north, south]), lesser(north, scopes=["READ"])

    assert reader.get(path)["deal"]["hand"]
    assert reader.request("POST", f"{path}/moves", DRAW).code == "insufficient_scope"
    idle_turn(lesser(north, scopes=["play"]), path)


def test_at_its_expiry_a_token_stops_moving_and_its_held_requests_end(north, south, store):
    path = seated([north, south])
    version, brief = store.log.version(id_of(path)), lasting_ms(store, north, 2000)

    with (
        brief.stream(f"{path}/stream?after={version}") as game,
        brief.stream(f"{ME}/stream") as own,
    ):
        polled = brief.request("GET", f"{path}/events?after={version}&wait=30")
        assert (polled.code, list(game), len(list(own))) == ("unauthorized", [], 1)

    assert brief.request("POST", f"{path}/moves", DRAW).code == "unauthorized"
    assert store.log.version(id_of(path)) == version
    assert [each["label"] for each in north.get(TOKENS)["items"]] == ["Sign-up"]


def test_a_token_that_expires_obtains_nothing_that_outlasts_it(north):
    added = north.post(TOKENS, {"label": "an hour", "expires_in": 3600}, expect=201)
    brief = Client(north.url, added["token"], north.id)

    for asked in ({}, {"expires_in": 7200}):
        assert brief.post(TOKENS, {"label": "x", **asked}, 201)["expires_at"] == added["expires_at"]
    sooner = brief.post(TOKENS, {"label": "x", "expires_in": 60}, 201)
    assert sooner["expires_at"] < added["expires_at"]
    refused = [
        brief.request("POST", f"{ME}/codes"),
        brief.request("POST", f"{ME}/recovery"),
        brief.request("PUT", f"{ME}/webhook", {"url": "https://bot.example/"}),
        App(north.url).ask(brief),
    ]
    assert {reply.code for reply in refused} == {"insufficient_scope"}
    replacement = Client(north.url, brief.post(f"{ME}/token")["token"])
    (own,) = (each for each in replacement.get(TOKENS)["items"] if each["current"])
    assert own["expires_at"] == added["expires_at"]


def test_the_last_token_that_can_do_everything_for_ever_stays(north):
    lesser(north, scopes=["play"])
    brief = lesser(north, expires_in=3600)

    for client in (north, brief):
        assert client.request("DELETE", f"{TOKENS}/{north.id}").code == "last_token"
    lesser(north, scopes=["read", "account"])
    assert brief.request("DELETE", f"{TOKENS}/{north.id}").status == 204


def test_expired_tokens_take_no_room(north, store):
    expired = [lasting_ms(store, north, 0) for _ in range(MAX_TOKENS)]

    assert (works(lesser(north)), works(expired[-1])) == (True, False)


def test_a_runaway_app_leaves_its_player_the_requests_to_revoke_it(north, store):
    app, rate = lesser(north, scopes=["play"]), Rate(1, 60)

    waits = [store.tokens.authenticate(each.token, rate).wait_ms for each in (app, app, north)]

    assert [bool(wait) for wait in waits] == [False, True, False]


@pytest.mark.parametrize(
    "terms",
    [{"scopes": []}, {"scopes": ["admin"]}, {"scopes": "play"}, {"scopes": None}]
    + [{"expires_in": each} for each in (0, 1.5, "60", None, 10**12)],
    ids=str,
)
def test_terms_that_make_no_sense_give_no_token(north, terms):
    reply = north.request("POST", TOKENS, {"label": "x", **terms})

    assert reply.json["field"].partition(".")[0] in terms
