"""OAuth's endpoints. They take forms, and ignore parameters that they do not know.

None takes a bearer token. The RFCs describe them, so the spec does not.
"""

from urllib.parse import urlencode

from authlib.oauth2 import OAuth2Error
from flask import Blueprint, Response, request

from rommi.domain.store.scopes import APP_SCOPES

from ..http.access import admit_address
from ..http.bodies import read_whole
from ..http.replies import reply
from ..oauth.server import OAuthServer, Request, issuer
from ..services import Services
from .pages import table

oauth = Blueprint("oauth", __name__)


@oauth.get("/.well-known/oauth-authorization-server")
def metadata() -> Response:
    url = issuer(_admitted())
    return reply(
        {
            "issuer": url,
            "authorization_endpoint": f"{url}/oauth/authorize",
            "token_endpoint": f"{url}/oauth/token",
            "revocation_endpoint": f"{url}/oauth/revoke",
            "scopes_supported": APP_SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": ["authorization_code"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


@oauth.get("/oauth/authorize")
def consent_page() -> Response:
    """It never redirects: any site may be an app, so a link to us could then lead anywhere."""
    server = OAuthServer(_admitted().store)
    response = table()
    del response.headers["Cache-Control"]  # The middleware adds `no-store`.
    try:
        server.get_consent_grant(Request(request.query_string.decode(errors="replace")))
    except OAuth2Error:
        response.status_code = 400
    return response


@oauth.post("/oauth/token")
def issue_token() -> Response:
    return OAuthServer(_admitted().store).create_token_response(_form())


@oauth.post("/oauth/revoke")
def revoke_app_token() -> Response:
    return OAuthServer(_admitted().store).create_endpoint_response("revocation", _form())


def _admitted() -> Services:
    """Counts the request as a spectator's, and names its route for the log."""
    services: Services = request.environ["rommi.services"]
    request.environ["rommi.route"] = str(request.url_rule)
    admit_address(services, request.environ, "requests", services.settings.limits.per_spectator)
    return services


def _form() -> Request:
    """Some libraries send the `client_id` only as the user of HTTP Basic authentication."""
    form, basic = read_whole(request.environ).decode(errors="replace"), request.authorization
    return Request(f"{form}&{urlencode({'client_id': (basic and basic.username) or ''})}")
