"""JSON replies. No schema checks them here; the tests check them against the spec."""

from collections.abc import Sequence
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import Response

from rommi.domain.game import Json


class JsonReply(Response):
    def get_wsgi_response(self, environ: WSGIEnvironment) -> tuple[Any, str, list[tuple[str, str]]]:
        """Its headers are final and its body is bytes, so neither has to be copied or wrapped."""
        body = () if environ["REQUEST_METHOD"] == "HEAD" else self.response
        return body, self.status, self.headers.to_wsgi_list()


def reply(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    return JsonReply(orjson.dumps(body), status, content_type=media_type)


def page(items: Sequence[Json], next_cursor: str | None = None) -> Response:
    return reply({"items": items, "next": next_cursor})


def no_content() -> Response:
    return Response(status=204)
