"""What the consent page calls when an app asks to be let in."""

from authlib.common.urls import add_params_to_uri
from authlib.oauth2 import OAuth2Error
from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.refusal import invalid

from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..oauth.apps import origin_of
from ..oauth.server import OAuthServer, Request, issuer
from ..schemas.consent import AuthorizationRequest
from ..services import Services

resource = Resource("consent", "Letting in an app that asks by OAuth.")


@resource.operation(
    "POST /v1/authorizations/check", access="anybody", body=AuthorizationRequest(), reply="Consent"
)
def check_authorization(call: Call) -> Response:
    """Who asks to be let in, and to do what. This grants nothing."""
    return reply(_consent(call.services, call.body()["query"]))


@resource.operation(
    "POST /v1/authorizations",
    access="account",
    lasting=True,
    body=AuthorizationRequest(),
    status=201,
    reply="Authorization",
)
def create_authorization(call: Call) -> Response:
    """Let an app in. The consent page calls this; an app never does."""
    server, asked = OAuthServer(call.services.store), Request(call.body()["query"])
    try:
        grant = server.get_consent_grant(asked, call.player.id)
    except OAuth2Error as error:
        raise invalid("query", _cause(error)) from None
    granted = server.create_authorization_response(asked, call.player.id, grant)
    return reply({"url": _to_app(call.services, granted)}, 201)


def _consent(services: Services, query: str) -> Json:
    server, asked = OAuthServer(services.store), Request(query)
    try:
        grant = server.get_consent_grant(asked)
        refused = server.create_authorization_response(asked, None, grant)
        scopes, cause = str(asked.scope).split(), None
    except OAuth2Error as error:
        if not error.redirect_uri:
            raise invalid("query", _cause(error)) from None
        refused, scopes, cause = server.handle_error_response(asked, error), [], _cause(error)
    return {
        "origin": origin_of(asked.form["redirect_uri"]),
        "scopes": scopes,
        "error": cause,
        "refusal_url": _to_app(services, refused),
    }


def _cause(error: OAuth2Error) -> str:
    return error.get_error_description()[:300] or str(error.error)


def _to_app(services: Services, redirect: Response) -> str:
    """`iss` tells an app that plays on several servers which one has answered (RFC 9207)."""
    return add_params_to_uri(redirect.headers["Location"], [("iss", issuer(services))])
