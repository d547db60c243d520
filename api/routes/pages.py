"""What a browser loads: the table, and the spec with its viewer. No other host is needed."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from ..openapi.spec import spec_as_yaml

STATIC = Path(__file__).parents[1] / "static"
SWAGGER_UI = str(files("flask_swagger_ui") / "dist")

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
TABLE_POLICY = f"{_POLICY}; style-src 'self'; img-src 'self'"
VIEWER_POLICY = f"{_POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"

pages = Blueprint("pages", __name__)


@pages.get("/")
def table() -> Response:
    return _file("table/index.html", TABLE_POLICY)


@pages.get("/docs")
def spec_viewer() -> Response:
    return _file("docs/index.html", VIEWER_POLICY)


@pages.get("/static/<path:name>")
def static_file(name: str) -> Response:
    return _file(name, TABLE_POLICY)


@pages.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css', 'favicon-32x32.png'):name>")
def spec_viewer_file(name: str) -> Response:
    return send_from_directory(SWAGGER_UI, name)


@pages.get("/openapi.yaml")
def spec() -> Response:
    return Response(spec_as_yaml(), content_type="application/yaml")


def _file(name: str, policy: str) -> Response:
    response = send_from_directory(STATIC, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Frame-Options"] = "DENY"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
