"""The body of every error."""

from ..problems import CODES_BY_STATUS
from .fields import Open, cards, integer, many, sometimes, text

_CODES = "; ".join(f"{status}: {', '.join(codes)}" for status, codes in CODES_BY_STATUS.items())


class Problem(Open):
    """An error (RFC 9457). A 4xx changes nothing; after a 503 the outcome is unknown."""

    type = text()
    title = text()
    status = integer()
    code = text(f"Stable, and what a program should look at. More may be added. {_CODES}.")
    detail = text("What went wrong, for a person.")
    field = sometimes(text("With `invalid_request`: the field, as a dotted path."))
    readings = sometimes(many(cards(), "With `ambiguous_joker`: what the cards could be."))
    move = sometimes(integer("Which move of the request was refused, from 0."))
    version = sometimes(integer("With `version_conflict`: the version of the game."))
    limit = sometimes(text("With `rate_limited`: requests, sign_ups, games or streams."))
    retry_after = sometimes(integer("With `rate_limited`: seconds, as in `Retry-After`."))
