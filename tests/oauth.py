"""An app that signs a player in, with the player's consent given through the API."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from tests.client import Client


def parameters_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def _encoded(parameters):
    return urlencode({name: value for name, value in parameters.items() if value is not None}, True)


class App:
    """A keyword changes a parameter of the request, or with None leaves it out."""

    def __init__(self, url, redirect_uri="https://app.example/back"):
        self.url, self.verifier = url, secrets.token_urlsafe(32)
        self.identity = {"client_id": "an app", "redirect_uri": redirect_uri}

    def query(self, **changes):
        digest = hashlib.sha256(self.verifier.encode()).digest()
        asked = {"response_type": "code", "scope": "play", "state": "a b&c"}
        asked["code_challenge"] = base64.urlsafe_b64encode(digest).rstrip(b"=")
        return _encoded(self.identity | asked | {"code_challenge_method": "S256"} | changes)

    def ask(self, player, **changes):
        return player.request("POST", "/v1/authorizations", {"query": self.query(**changes)})

    def code(self, player, **changes):
        return parameters_of(self.ask(player, **changes).json["url"])["code"]

    def trade(self, code, /, headers=None, **changes):
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": self.verifier}
        return self.post("/oauth/token", form | changes, headers)

    def sign_in(self, player, **changes):
        token = self.trade(self.code(player, **changes)).json()["access_token"]
        return Client(self.url, token, player.id)

    def post(self, path, form, headers=None):
        return self.send("POST", path, content=_encoded(self.identity | form), headers=headers)

    def send(self, method, path, **options):
        # The server speaks plain HTTP, and loading certificates would slow every request.
        return httpx.request(method, self.url + path, trust_env=False, verify=False, **options)
