"""A player's tokens, and the codes that carry an account to another device."""

from .fields import Open, Request, boolean, nested, text, time
from .paging import page_of
from .players import Name, Player, typed_code


class TokenRequest(Request):
    """One more token."""

    label = Name("What the token is for, such as the name of a device.")


class CodeRequest(TokenRequest):
    """A token for the account that made this code."""

    code = typed_code("In any letter case, with or without its dashes.", required=True)


class AddedToken(Open):
    """A token beside the account's others."""

    id = text()
    token = text("Shown this once.")
    player = nested(Player)


class NewToken(Open):
    """A token to replace the one that asked for it."""

    token = text("The old token stops working when this one is first used.")


class Token(Open):
    """A token, without its secret."""

    id = text()
    label = text()
    created_at = time()
    current = boolean("Whether this request was made with it.")


class DeviceCode(Open):
    """A code that `POST /v1/tokens` trades for a token. Whoever has it gets into the account."""

    code = text()
    expires_at = time()


TokenList = page_of("TokenList", nested(Token), "The tokens, oldest first, on one page.")
