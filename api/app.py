"""Wires the routes into one Flask application."""

from flask import Flask, Request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from .http.middleware import RequestMiddleware
from .http.problems import handle_errors
from .routes import RESOURCES
from .routes.oauth import oauth
from .routes.pages import pages
from .services import Services


class AnyHostFlask(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes depend on the path and method alone, so the host need not be parsed."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(services: Services) -> Flask:
    app = AnyHostFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False
    for blueprint in (*RESOURCES, oauth, pages):
        app.register_blueprint(blueprint)
    handle_errors(app)
    wsgi = RequestMiddleware(app.wsgi_app, services)
    proxies = services.settings.trusted_proxies
    app.wsgi_app = ProxyFix(wsgi, x_for=proxies, x_host=1) if proxies else wsgi  # type: ignore[method-assign]
    return app
