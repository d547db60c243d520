"""The shipped site in a real nginx, before a server with the shipped settings."""

import json
import re
import ssl
import subprocess
from importlib.metadata import version
from itertools import count

import httpx
import pytest

from tests.deploy.shipped import on_linux, shipped
from tests.nginx import Site
from tests.server import METRICS_TOKEN, Server, eventually, free_port

pytestmark = on_linux

NAME, SIGN_UPS = "rommi.example.org", 3
_addresses = count(10)


class Public(Site):
    def __init__(self, folder, upstream_port):
        self.folder, port, self.plain_port = folder, free_port(), free_port()
        certificate = f"-subj /CN={NAME} -addext subjectAltName=IP:127.0.0.1 -out fullchain.pem"
        key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
        command = f"openssl req -x509 {certificate} {key}".split()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        changes = {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "[::]:80": f"127.0.0.2:{self.plain_port}",
            "[::]:443": f"127.0.0.2:{port}",
            f"/etc/letsencrypt/live/{NAME}": folder,
            "/var/log/nginx": folder,
        }
        super().__init__(folder, shipped("linux/nginx.conf", changes), port)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    settings = dict(re.findall(r"^ROMMI_(\w+)=(.*)", shipped("linux/rommi.env", {}), re.M))
    settings |= {"DATA": folder / "data", "RATE_LIMIT": "on", "LIMIT_SIGN_UPS": f"{SIGN_UPS}/6000"}
    server = Server(folder, **settings)
    try:
        with Public(folder, server.start().port) as running:
            running.server = server
            yield running
    finally:
        server.kill()


def at_a_new_address(site):
    trust = ssl.create_default_context(cafile=site.folder / "fullchain.pem")
    transport = httpx.HTTPTransport(verify=trust, local_address=f"127.0.0.{next(_addresses)}")
    return httpx.Client(base_url=f"https://127.0.0.1:{site.port}", transport=transport, timeout=10)


@pytest.fixture
def caller(site):
    with at_a_new_address(site) as client:
        yield client


def sign_up(caller, headers=None):
    return caller.post("/v1/players", json={"name": "north"}, headers=headers)


def test_a_game_is_played_by_following_its_stream(caller):
    caller.headers["Authorization"] = f"Bearer {sign_up(caller).json()['token']}"
    settings = {"seats": ["me", "bot:greedy"], "rules": {"deals": 1, "max_turns": 6}}
    path = f"/v1/games/{caller.post('/v1/games', json=settings).raise_for_status().json()['id']}"

    events, moves = [], 0
    with caller.stream("GET", f"{path}/stream") as stream:
        # A move waits for the events before it, so a proxy that held them back would stop the game.
        for line in stream.iter_lines():
            if line.startswith("data: "):
                events.append(json.loads(line.removeprefix("data: ")))
                game = caller.get(path).json()
                if game["legal_moves"] and game["version"] == events[-1]["seq"]:
                    caller.post(f"{path}/moves", json=game["legal_moves"][0]).raise_for_status()
                    moves += 1

    assert moves > 0
    assert game["status"] == "finished"
    assert [event["seq"] for event in events] == [*range(1, game["version"] + 1)]


def test_the_sign_up_limit_goes_by_the_real_address_whatever_a_caller_says(site, caller):
    claims = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(SIGN_UPS + 1))

    assert [sign_up(caller, claim).status_code for claim in claims] == [*[201] * SIGN_UPS, 429]
    assert sign_up(caller).json()["limit"] == "sign_ups"
    with at_a_new_address(site) as another:
        assert sign_up(another).status_code == 201


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "/%6detrics"])
def test_the_metrics_are_not_public_even_with_their_token(site, caller, path):
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}

    assert httpx.get(site.server.url + path, headers=headers, trust_env=False).status_code == 200
    assert caller.get(path, headers=headers).status_code == 404


def test_oauth_has_the_public_address_whatever_a_caller_says(caller):
    claims = {"Host": "other.example", "X-Forwarded-Host": "other.example"}

    metadata = caller.get("/.well-known/oauth-authorization-server", headers=claims).json()

    assert metadata["issuer"] == f"https://{NAME}"
    assert metadata["token_endpoint"] == f"https://{NAME}/oauth/token"


def test_plain_http_leads_to_tls_and_the_browser_is_told_to_stay_there(site, caller):
    moved = caller.get(f"http://127.0.0.1:{site.plain_port}/v1/server")
    reply = caller.get("/v1/server")

    assert (moved.status_code, moved.headers["Location"]) == (308, f"https://{NAME}/v1/server")
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    assert reply.json()["version"] == version("rommi")


def test_no_log_has_a_code_or_a_token_even_while_the_server_is_down(tmp_path):
    headers = {"Authorization": "Bearer secret", "Referer": "https://app.example/?code=secret"}
    with Public(tmp_path, free_port()) as site, at_a_new_address(site) as caller:
        caller.get("/oauth/authorize?code=secret", headers=headers)

        eventually(lambda: '"/oauth/authorize" 502' in (tmp_path / "rommi.access.log").read_text())

    assert [log.name for log in tmp_path.glob("*.log") if "secret" in log.read_text()] == []
