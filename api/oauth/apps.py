"""Apps are not registered. One is known by its *origin*, to which its codes are sent."""

import re
from dataclasses import dataclass

from authlib.common.security import is_secure_transport
from authlib.oauth2.rfc6749 import ClientMixin, InvalidRequestError

CLIENT_ID = re.compile(r"[ -~]{1,255}")
MAX_REDIRECT_LENGTH = 2000

# Far stricter than a browser, so that no browser finds another origin in it than we do.
_REDIRECT_URI = re.compile(
    r"""(?: (?P<site> https?:// (?: [a-z0-9_.-]{1,253} | \[[0-9a-f:]{2,39}\] ) (?: :[0-9]{1,5} )? )
          | (?P<scheme> [a-z][a-z0-9-]{0,62} (?: \.[a-z0-9-]{1,63} ){1,6} : ) (?=/) )
        (?: [/?] [\w.~:/?@!$&'()*+,;=%-]* )?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def origin_of(redirect_uri: str) -> str:
    """Such as `https://app.example`, or for a native app (RFC 8252) `com.example.app:`."""
    match = len(redirect_uri) <= MAX_REDIRECT_LENGTH and _REDIRECT_URI.fullmatch(redirect_uri)
    if not match or (match["site"] and not is_secure_transport(match["site"])):
        raise InvalidRequestError(
            "'redirect_uri' must use https, or http on loopback, or a scheme such as "
            f"com.example.app. It may have {MAX_REDIRECT_LENGTH} ASCII characters, and no user "
            "name or fragment."
        )
    return (match["site"] or match["scheme"]).lower()


@dataclass(frozen=True)
class App(ClientMixin):
    """A public client: it has no secret, and its id proves nothing."""

    client_id: str

    def get_client_id(self) -> str:
        return self.client_id

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        return " ".join(dict.fromkeys((scope or "").split())) or "read"

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return bool(origin_of(redirect_uri))

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type == "authorization_code"
