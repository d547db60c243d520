"""Takes moves, which are most requests, straight to their route.

Flask's routing and request context were an eighth of a move's cost, and that route needs neither.
An error is still answered by Flask's handlers.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from rommi.domain.store.keys import ID

from .http.resource import serve
from .routes import moves

((_OPERATION, _HANDLER),) = moves.resource.operations
_PATH = re.compile(_OPERATION.path.replace("{game_id}", f"(?P<game_id>{ID.pattern})"))


class Express:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._ordinary = app.wsgi_app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        match = _PATH.fullmatch(environ["PATH_INFO"])
        if match is None or environ["REQUEST_METHOD"] != _OPERATION.method:
            return self._ordinary(environ, start_response)
        try:
            response = serve(_OPERATION, _HANDLER, environ, match.groupdict())
        except Exception as error:
            with self._app.request_context(environ):
                response = self._app.make_response(self._app.handle_user_exception(error))
        start_response(response.status, response.headers.to_wsgi_list())
        return response.iter_encoded()
