"""JSON replies. No schema checks them here; the tests check them against the spec."""

from collections.abc import Sequence

import orjson
from flask import Response

from rommi.domain.game import Json


def reply(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    return Response(orjson.dumps(body), status, content_type=media_type)


def page(items: Sequence[Json], next_cursor: str | None = None) -> Response:
    return reply({"items": items, "next": next_cursor})


def no_content() -> Response:
    return Response(status=204)
