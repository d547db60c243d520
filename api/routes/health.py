"""Liveness, readiness and metrics."""

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from rommi.domain.game import Refusal

from ..http.call import Call
from ..http.replies import reply
from ..http.resource import Resource
from ..metrics import exposition

resource = Resource("health", "For load balancers and monitoring.")


@resource.operation("GET /healthz", access="unlimited", reply="Health")
def get_health(call: Call) -> Response:
    """Whether this process is alive."""
    return reply({"status": "ok"})


@resource.operation("GET /readyz", access="unlimited", errors=(503,), reply="Health")
def get_readiness(call: Call) -> Response:
    """Whether the store answers, and a worker and a dispatcher are running."""
    if missing := call.services.store.heartbeats.missing_roles():
        raise Refusal("busy", f"No {' and no '.join(missing)} is running: bots and scoring wait.")
    return reply({"status": "ok"})


@resource.operation("GET /metrics", access="unlimited", reply=None, media_type="text/plain")
def get_metrics(call: Call) -> Response:
    """Metrics for Prometheus."""
    return Response(exposition(call.services.store), content_type=CONTENT_TYPE_LATEST)
