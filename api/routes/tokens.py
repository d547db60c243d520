"""Adding, replacing and revoking tokens, and the codes that are traded for one."""

from flask import Response

from rommi.domain.game import Json, Refusal
from rommi.domain.game.refusal import invalid, quoted
from rommi.domain.game.times import format_time
from rommi.domain.services.write_path import now
from rommi.domain.store.tokens import CODE_SECONDS, NewToken, Terms

from ..current_names import profile_view
from ..http.access import account_closed
from ..http.call import Call
from ..http.replies import no_content, page, reply
from ..http.resource import Resource
from ..schemas.lobby import Nothing
from ..schemas.tokens import CodeRequest, TokenRequest
from .viewing import profile_of

DEFAULT_LABEL = "Token"

resource = Resource("tokens", "The ways into an account.")


@resource.operation(
    "POST /v1/players/me/tokens",
    access="account",
    body=TokenRequest(),
    errors=(409,),
    status=201,
    reply="AddedToken",
)
def create_token(call: Call) -> Response:
    """Get one more token, beside the others. It expires no later than the one that you send."""
    body, at = call.body(), now()
    asked = "expires_in" in body and at + body["expires_in"] * 1000
    expires_at = min(filter(None, [asked, call.caller.terms.expires_at]), default=None)
    terms = Terms(
        at, body.get("label", DEFAULT_LABEL), tuple(dict.fromkeys(body["scopes"])), expires_at
    )
    if not (token := call.services.store.tokens.add(call.player.id, terms)):
        raise account_closed()
    return _added(call, token, terms)


@resource.operation("GET /v1/players/me/tokens", access="account", reply="TokenList")
def list_tokens(call: Call) -> Response:
    """Your tokens and those of your apps, without their secrets."""
    return page(token_views(call))


def token_views(call: Call) -> list[Json]:
    return [
        {
            "id": token_id,
            "label": terms.label,
            "created_at": format_time(terms.created_at),
            "current": token_id == call.caller.token_id,
            "client_id": terms.client_id,
            **_limits_view(terms),
        }
        for token_id, terms in call.services.store.tokens.of(call.player.id).items()
    ]


@resource.operation(
    "DELETE /v1/players/me/tokens/{token_id}",
    access="account",
    errors=(409,),
    status=204,
    reply=None,
)
def revoke_token(call: Call, token_id: str) -> Response:
    """End a token, and its open streams."""
    tokens = call.services.store.tokens
    if token_id not in tokens.of(call.player.id):
        raise Refusal("not_found", f"You have no token {quoted(token_id)}.")
    if not tokens.revoke(call.player.id, token_id):
        detail = "No other token can do everything for ever. Add one first, or delete the account."
        raise Refusal("last_token", detail)
    return no_content()


@resource.operation("POST /v1/players/me/token", access="account", body=Nothing(), reply="NewToken")
def replace_token(call: Call) -> Response:
    """Get a new token in place of the one that you send.

    The old one stops working, on open streams too, when the new one is first used.
    So a lost reply loses no account. The scopes and the time of expiry stay.
    """
    call.body()
    token = call.services.store.tokens.offer_replacement(call.player.id, call.caller.token_id)
    return reply({"token": token})


@resource.operation(
    "POST /v1/players/me/codes",
    access="account",
    lasting=True,
    body=Nothing(),
    status=201,
    reply="DeviceCode",
)
def create_device_code(call: Call) -> Response:
    """Get a short code that carries your account to another device.

    It lasts ten minutes, or until you ask for another, or revoke or replace a token.
    """
    call.body()
    expires_at = format_time(now() + CODE_SECONDS * 1000)
    code = call.services.store.tokens.offer_code(call.player.id)
    return reply({"code": code, "expires_at": expires_at}, 201)


@resource.operation(
    "POST /v1/players/me/recovery",
    access="account",
    lasting=True,
    body=Nothing(),
    status=201,
    reply="RecoveryCode",
)
def create_recovery_code(call: Call) -> Response:
    """Get a code that lets you back in when you have lost every token.

    It takes the place of any earlier one, and lasts until it is used.
    """
    call.body()
    if not (code := call.services.store.tokens.offer_recovery_code(call.player.id, now())):
        raise account_closed()
    return reply({"code": code}, 201)


@resource.operation("GET /v1/players/me/recovery", access="account", reply="Recovery")
def get_recovery(call: Call) -> Response:
    """Whether you have a recovery code, and since when."""
    return reply(recovery_view(call))


def recovery_view(call: Call) -> Json:
    made_at = call.services.store.tokens.recovery_code_made_at(call.player.id)
    return {"created_at": made_at and format_time(made_at)}


@resource.operation(
    "POST /v1/tokens",
    access="sign_up",
    body=CodeRequest(),
    errors=(409,),
    status=201,
    reply="AddedToken",
)
def redeem_device_code(call: Call) -> Response:
    """Trade a device code or a recovery code for a token.

    Each attempt counts against the limit on sign-ups. The first use of the token spends the code.
    Until then, asking again replaces the token.
    """
    body = call.body()
    terms = Terms(now(), body.get("label", DEFAULT_LABEL))
    if not (token := call.services.store.tokens.redeem(body["code"], terms)):
        advice = "Get a new one where you are signed in, or from whoever runs this server."
        raise invalid("code", f"It is mistyped, has been used, or has expired. {advice}")
    return _added(call, token, terms)


def _added(call: Call, token: NewToken, terms: Terms) -> Response:
    player = profile_view(profile_of(call, token.player_id))
    added = {"id": token.id, "token": token.secret, "player": player}
    return reply(added | _limits_view(terms), 201)


def _limits_view(terms: Terms) -> Json:
    expires_at = terms.expires_at and format_time(terms.expires_at)
    return {"scopes": terms.scopes, "expires_at": expires_at}
