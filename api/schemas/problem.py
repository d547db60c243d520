"""The body of every error."""

from .fields import Open, boolean, cards, integer, many, sometimes, text


class Problem(Open):
    """An error (RFC 9457). A 4xx changes nothing; after a 503 the outcome is unknown."""

    type = text("Always `about:blank`.")
    title = text("The name of the HTTP status.")
    status = integer()
    code = text("What a program should look at. Each response lists its codes; more may be added.")
    detail = text("What went wrong, for a person.")
    field = sometimes(text("With `invalid_request`: the field, as a dotted path."))
    readings = sometimes(many(cards(), "With `ambiguous_joker`: what the cards could be."))
    move = sometimes(integer("Which move of the request was refused, from 0."))
    version = sometimes(integer("With `version_conflict`: the version of the game."))
    banned = sometimes(boolean("With `unauthorized`: the token works again if the ban is lifted."))
    scope = sometimes(text("With `insufficient_scope`: the scope that the route needs."))
    limit = sometimes(text("With `rate_limited`: which limit, such as `requests` or `games`."))
    retry_after = sometimes(integer("With `rate_limited`: seconds, as in `Retry-After`."))
