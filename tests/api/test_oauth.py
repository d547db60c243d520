import re
import socket
from functools import partial

import pytest

from rommi.domain.services.write_path import now
from rommi.domain.store import keys
from rommi.domain.store.tokens import CODE_SECONDS, MAX_TOKENS
from tests.api.tables import at_once
from tests.api.test_tokens import TOKENS, add_token, new_code, redeem, works
from tests.client import Client
from tests.nginx import Nginx
from tests.oauth import App, parameters_of

METADATA = "/.well-known/oauth-authorization-server"
CHECK = "/v1/authorizations/check"


@pytest.fixture
def app(server):
    return App(server.url)


def error_of(response):
    assert response.status_code == 400, response.text
    return response.json()["error"]


def test_an_app_gets_a_token_that_can_play_and_no_more(app, server, north, spectator):
    page = app.send("GET", f"/oauth/authorize?{app.query(unknown='ignored')}")
    consent = spectator.post(CHECK, {"query": app.query()})
    back = app.ask(north).json["url"]
    answer = app.trade(parameters_of(back)["code"], unknown="ignored")

    assert (page.status_code, page.headers["X-Frame-Options"]) == (200, "DENY")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert (consent["origin"], consent["scopes"]) == ("https://app.example", ["play"])
    assert back.startswith("https://app.example/back?")
    assert parameters_of(back).items() >= {"state": "a b&c", "iss": server.url}.items()
    assert parameters_of(consent["refusal_url"]).keys() >= {"error", "state", "iss"}
    assert answer.headers["Cache-Control"] == "no-store"
    assert answer.json().items() >= {"token_type": "Bearer", "scope": "play"}.items()
    signed_in = Client(server.url, answer.json()["access_token"])
    assert signed_in.get(signed_in.create())["creator"] == north.id
    assert app.ask(signed_in).code == "insufficient_scope"
    listed = north.get(TOKENS)["items"][-1]
    assert (listed["label"], listed["client_id"]) == ("https://app.example", "an app")


def test_an_app_that_names_no_scope_can_only_read(app, north):
    reader = app.sign_in(north, scope=None)

    assert works(reader)
    assert reader.request("POST", "/v1/seeks", {}).code == "insufficient_scope"


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": None, "code_challenge": None}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"scope": "play account"}, "invalid_scope"),
        ({"scope": "南"}, "invalid_scope"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": '"南'}, "unsupported_response_type"),
    ],
    ids=str,
)
def test_a_faulty_request_gets_no_code_and_the_app_can_be_told(app, north, changes, error):
    consent = north.post(CHECK, {"query": app.query(**changes)})

    assert parameters_of(consent["refusal_url"])["error"] == error
    assert consent["error"]
    assert app.ask(north, **changes).status == 422
    assert app.send("GET", f"/oauth/authorize?{app.query(**changes)}").status_code == 400


BAD_REDIRECTS = [
    None,
    "javascript:alert(1)",
    "JavaScript://app.example/%0Aalert(1)",
    "java\nscript:alert(1)",
    "data:text/html,x",
    "/back",
    "//app.example/",
    "http://app.example/",
    "http://127.0.0.1.app.example/",
    "https://good.example@app.example/",
    "https://app.example\\@good.example/",
    "https://аpp.example/",
    "https://app.example/#back",
    "https://app.example/\r\nSet-Cookie: a=b",
    "https://[:::]/",
    "https://app.example/" + "a" * 2000,
    ["https://app.example/", "https://other.example/"],
]


@pytest.mark.parametrize(
    "changes",
    [{"redirect_uri": each} for each in BAD_REDIRECTS] + [{"client_id": None}, {"client_id": "\0"}],
    ids=lambda changes: ascii(changes)[:70],
)
def test_nobody_is_sent_to_an_address_that_is_not_safe(app, north, changes):
    for response_type in ("code", "token"):
        query = app.query(**changes, response_type=response_type)
        page = app.send("GET", f"/oauth/authorize?{query}")

        assert (page.status_code, page.headers.get("Location")) == (400, None)
        assert north.request("POST", CHECK, {"query": query}).status == 422
        assert north.request("POST", "/v1/authorizations", {"query": query}).status == 422


@pytest.mark.parametrize(
    ("redirect_uri", "origin"),
    [
        ("HTTPS://App.Example:8443/a?b=c", "https://app.example:8443"),
        ("http://localhost:5173", "http://localhost:5173"),
        ("http://[::1]:5173/", "http://[::1]:5173"),
        ("com.example.app:/back", "com.example.app:"),
        ("com.example.app://back", "com.example.app:"),
    ],
)
def test_a_site_a_local_page_and_a_native_app_can_sign_in(server, north, redirect_uri, origin):
    app = App(server.url, redirect_uri)

    assert app.ask(north).json["url"].lower().startswith(redirect_uri.lower())
    assert works(app.sign_in(north))
    assert north.get(TOKENS)["items"][-1]["label"] == origin


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_verifier": "w" * 43}, "invalid_grant"),
        ({"code_verifier": None}, "invalid_request"),
        ({"code_verifier": "南" * 43}, "invalid_request"),
        ({"redirect_uri": "https://app.example/elsewhere"}, "invalid_grant"),
        ({"redirect_uri": None}, "invalid_grant"),
        ({"client_id": "another app"}, "invalid_grant"),
        ({"client_id": None}, "invalid_client"),
        ({"code": "{南}"}, "invalid_grant"),
        ({"grant_type": '"南'}, "unsupported_grant_type"),
        ({"grant_type": None}, "unsupported_grant_type"),
    ],
    ids=ascii,
)
def test_a_code_serves_only_the_app_that_asked_for_it(app, north, changes, error):
    assert error_of(app.trade(app.code(north), **changes)) == error
    assert len(north.get(TOKENS)["items"]) == 1


def test_the_challenge_does_not_pass_for_its_verifier(app, north):
    challenge = parameters_of(f"?{app.query()}")["code_challenge"]

    answer = app.trade(app.code(north), code_verifier=challenge, code_challenge_method="plain")

    assert error_of(answer) == "invalid_grant"


def test_the_client_id_may_come_by_basic_authentication(app, north):
    basic = {"Authorization": "Basic YW4gYXBwOg=="}

    assert app.trade(app.code(north), headers=basic, client_id=None).status_code == 200


def test_a_code_that_is_used_again_fails_and_revokes_its_token(app, north):
    code = app.code(north)
    signed_in = Client(app.url, app.trade(code).json()["access_token"])
    assert works(signed_in)

    assert [error_of(app.trade(code)) for _ in range(2)] == ["invalid_grant"] * 2
    assert not works(signed_in)


def test_of_requests_that_race_with_one_code_only_one_gets_a_token(app, north):
    answers = at_once([partial(app.trade, app.code(north))] * 6)

    assert sorted(answer.status_code for answer in answers) == [200] + [400] * 5


def test_a_code_ends_with_time_a_revocation_or_a_ban(app, north, store):
    code = app.code(north)
    assert store.grants.find(code, now())
    assert not store.grants.find(code, now() + CODE_SECONDS * 1000)
    assert 0 < store.connection.call("TTL", keys.grants(north.id)) <= CODE_SECONDS

    north.request("DELETE", f"{TOKENS}/{add_token(north)[0]}")
    assert error_of(app.trade(code)) == "invalid_grant"

    code = app.code(north)
    store.players.update(north.id, status="banned")
    assert error_of(app.trade(code)) == "invalid_grant"


def test_an_app_revokes_its_own_token_and_no_other(app, north, spectator):
    signed_in, device_code = app.sign_in(north), new_code(north)

    def revoke(token, **more):
        return app.post("/oauth/revoke", {"token": token, **more})

    assert error_of(revoke(north.token)) == "invalid_grant"
    assert error_of(revoke(signed_in.token, client_id="another app")) == "invalid_grant"
    assert [revoke(signed_in.token).status_code for _ in range(2)] == [200, 200]
    assert (works(north), works(signed_in)) == (True, False)
    assert redeem(spectator, device_code).status == 201


def test_apps_take_no_room_from_devices_and_one_pushes_out_only_itself(app, server, north):
    other = App(server.url, "https://other.example/").sign_in(north)
    first, second, *_ = (app.sign_in(north) for _ in range(MAX_TOKENS))
    for _ in range(MAX_TOKENS - 1):
        add_token(north)

    assert [works(each) for each in (north, other, first, second)] == [True, True, False, True]
    assert works(App(server.url, "https://third.example/").sign_in(north))
    assert len(north.get(TOKENS)["items"]) == 2 * MAX_TOKENS


def addresses(app, **headers):
    found = app.send("GET", METADATA, headers=headers).json()
    urls = [url for name, url in found.items() if name.endswith("_endpoint")]
    assert [url.partition("/oauth/")[0] for url in urls] == [found["issuer"]] * 3
    return found["issuer"]


def test_the_issuer_is_where_the_request_went_and_only_a_trusted_proxy_may_say_otherwise(
    app, server, start_server
):
    forwarded = {"X-Forwarded-Host": "club.example", "X-Forwarded-Proto": "https"}
    behind = App(start_server(TRUSTED_PROXIES=1).url)

    assert addresses(app, **forwarded) == server.url
    assert addresses(behind, **forwarded) == "https://club.example"


def test_behind_a_plain_proxy_the_setting_holds_and_no_secret_is_logged(start_server, tmp_path):
    server = start_server(PUBLIC_URL="https://Club.example/", LOG_LEVEL="debug")
    with Nginx(tmp_path, server.url) as proxy:
        app, north = App(proxy.url), Client(proxy.url).sign_up("north")
        assert addresses(app) == parameters_of(app.ask(north).json["url"])["iss"]
        assert addresses(app) == "https://club.example"
        code = app.code(north)
        assert error_of(app.trade(code, code_verifier="w" * 43)) == "invalid_grant"
        token = app.trade(code).json()["access_token"]
        app.post("/oauth/revoke", {"token": token})
        recovery = north.post("/v1/players/me/recovery", expect=201)["code"]
        recovered = redeem(north, recovery).json["token"]
    secrets = [code, app.verifier, token, north.token, recovery, recovered]
    for secret in secrets:
        for head in (
            f"GET /oauth/token?code={secret} HTTP/1.1\r\nHost: x",
            f"GET /oauth/authorize?state={secret} HTTP/1.1\r\nHost: x",
            f"GET /{secret} not HTTP",
            f"POST /oauth/token HTTP/1.1\r\nAuthorization Bearer {secret}",
        ):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.sendall(f"{head}\r\n\r\n".encode())
                assert re.match(rb"HTTP/1.1 4", connection.recv(100))

    assert "/oauth/token" in {line["route"] for line in server.logged("request")}
    log = server.log.read_text()
    assert [secret for secret in secrets if secret[-19:] in log] == []
