"""A player's tokens, and the codes that are traded for one."""

from marshmallow import fields, validate

from rommi.domain.store.scopes import SCOPES

from .fields import Open, Request, about, boolean, many, nested, one_of, text, time, whole
from .paging import page_of
from .players import Name, Player, typed_code

MAX_LIFE_SECONDS = 10 * 366 * 24 * 3600

_LABEL = "What the token is for, such as the name of a device."


class TokenRequest(Request):
    """One more token."""

    label = Name(_LABEL, required=False)
    scopes = fields.List(
        one_of(SCOPES),
        load_default=["account"],
        validate=validate.Length(min=1, error="Give at least one scope."),
        metadata=about("What it may do. Each scope includes those before it."),
    )
    expires_in = whole(
        1, MAX_LIFE_SECONDS, metadata=about("Its life in seconds. By default it has no end.")
    )


class CodeRequest(Request):
    """A token for the account that made this code."""

    label = Name(_LABEL, required=False)
    code = typed_code("In any letter case, with or without its dashes.", required=True)


class _Limited(Open):
    scopes = many(text(), "What it may do: `read`, `play` or `account`.")
    expires_at = time("Null if it never expires.", null=True)


class AddedToken(_Limited):
    """A token beside the account's others."""

    id = text()
    token = text("Shown this once.")
    player = nested(Player)


class NewToken(Open):
    """A token to replace the one that asked for it."""

    token = text("The old token stops working when this one is first used.")


class Token(_Limited):
    """A token, without its secret."""

    id = text()
    label = text("For an app's token, the origin that got it.")
    client_id = text("What the app called itself, if it got the token by OAuth.", null=True)
    created_at = time()
    current = boolean("Whether this request was made with it.")


class DeviceCode(Open):
    """A code that `POST /v1/tokens` trades for a token. Whoever has it gets into the account."""

    code = text()
    expires_at = time()


class RecoveryCode(Open):
    """A code that `POST /v1/tokens` trades for a token. Keep it apart from your devices."""

    code = text("Shown this once. Whoever has it gets into the account.")


class Recovery(Open):
    """Your recovery code, without its secret."""

    created_at = time("Null if you have none, or have used it.", null=True)


TokenList = page_of("TokenList", nested(Token), "The tokens, oldest first, on one page.")
