"""Adding, replacing and revoking tokens, and carrying an account to another device."""

from flask import Response

from rommi.domain.game import Refusal
from rommi.domain.game.refusal import invalid, quoted
from rommi.domain.game.times import format_time
from rommi.domain.services.write_path import now
from rommi.domain.store.tokens import CODE_SECONDS, NewToken

from ..current_names import profile_view
from ..http.call import Call
from ..http.replies import no_content, page, reply
from ..http.resource import Resource
from ..schemas.lobby import Nothing
from ..schemas.tokens import CodeRequest, TokenRequest
from .viewing import profile_of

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
    """Get one more token, beside the others. Each can do all that the account can."""
    if not (token := call.services.store.tokens.add(call.player.id, call.body()["label"], now())):
        raise Refusal("unauthorized", "This account has just been closed.")
    return _added(call, token)


@resource.operation("GET /v1/players/me/tokens", access="account", reply="TokenList")
def list_tokens(call: Call) -> Response:
    """Your tokens, without their secrets."""
    items = [
        {
            "id": token.id,
            "label": token.label,
            "created_at": format_time(token.created_at),
            "current": token.id == call.caller.token_id,
        }
        for token in call.services.store.tokens.of(call.player.id)
    ]
    return page(items)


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
    if token_id not in (token.id for token in tokens.of(call.player.id)):
        raise Refusal("not_found", f"You have no token {quoted(token_id)}.")
    if not tokens.revoke(call.player.id, token_id):
        detail = "This is your only way into the account. Add a token first, or delete the account."
        raise Refusal("last_token", detail)
    return no_content()


@resource.operation("POST /v1/players/me/token", access="account", body=Nothing(), reply="NewToken")
def replace_token(call: Call) -> Response:
    """Get a new token in place of the one that you send.

    The old one stops working, on open streams too, when the new one is first used.
    So a lost reply loses no account.
    """
    call.body()
    token = call.services.store.tokens.offer_replacement(call.player.id, call.caller.token_id)
    return reply({"token": token})


@resource.operation(
    "POST /v1/players/me/codes", access="account", body=Nothing(), status=201, reply="DeviceCode"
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
    "POST /v1/tokens",
    access="sign_up",
    body=CodeRequest(),
    errors=(409,),
    status=201,
    reply="AddedToken",
)
def redeem_device_code(call: Call) -> Response:
    """Trade a device code for a token. Each attempt counts against the limit on sign-ups.

    The first use of the token spends the code. Until then, asking again replaces the token.
    """
    body = call.body()
    if not (token := call.services.store.tokens.redeem(body["code"], body["label"], now())):
        raise invalid("code", "It is mistyped, has been used, or has expired. Get a new one.")
    return _added(call, token)


def _added(call: Call, token: NewToken) -> Response:
    player = profile_view(profile_of(call, token.player_id))
    return reply({"id": token.id, "token": token.secret, "player": player}, 201)
