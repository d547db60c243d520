"""Replies. No schema checks them here; the tests check them against the spec."""

from collections.abc import Iterable, Sequence
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Response
from werkzeug.datastructures import Headers

from rommi.domain.game import Json

TEXT = "text/plain; charset=utf-8"


class JsonReply(Response):
    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        """Werkzeug copies them to correct a URL or a length. Ours are right already."""
        return self.headers


def reply(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    return JsonReply(msgspec.json.encode(body), status, content_type=media_type)


def page(items: Sequence[Json], next_cursor: str | None = None) -> Response:
    return reply({"items": items, "next": next_cursor})


def text_reply(lines: Iterable[str]) -> Response:
    return Response("".join(f"{line}\n" for line in lines), content_type=TEXT)


def no_content() -> Response:
    return Response(status=204)
