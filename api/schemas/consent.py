"""What the consent page asks about an app's request, and how it answers."""

from marshmallow import fields, validate

from .fields import Open, Request, about, many, text


class AuthorizationRequest(Request):
    """What an app has asked of a player."""

    query = fields.String(
        required=True,
        validate=validate.Length(max=8192),
        metadata=about("The query with which the app sent the player to `/oauth/authorize`."),
    )


class Consent(Open):
    """What a player has to know before they allow an app in."""

    origin = text("Who will get the token: a site, or the scheme of a native app.")
    scopes = many(text(), "What the token could do.")
    error = text("Why the request cannot be granted, if it cannot.", null=True)
    refusal_url = text("Where to send a player who refuses, or who is shown the `error`.")


class Authorization(Open):
    """A player's consent."""

    url = text("Where to send the player. It has the app's code.")
