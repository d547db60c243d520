"""Liveness, readiness and metrics."""

from hmac import compare_digest

from flask import Response, request
from prometheus_client import CONTENT_TYPE_LATEST

from rommi.domain.game import Refusal

from ..http.access import bearer_token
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
    """Whether the store takes moves, and a worker and a dispatcher are running."""
    call.services.store.heartbeats.check_writable()
    if missing := call.services.store.heartbeats.missing_roles():
        raise Refusal("busy", f"No {' and no '.join(missing)} is running: bots and scoring wait.")
    return reply({"status": "ok"})


@resource.operation(
    "GET /metrics", access="unlimited", errors=(401, 403), reply=None, media_type="text/plain"
)
def get_metrics(call: Call) -> Response:
    """Metrics for Prometheus. The bearer token is the operator's `ROMMI_METRICS_TOKEN`."""
    if (token := call.services.settings.metrics_token) is None:
        raise Refusal("forbidden", "Metrics are off until the operator sets ROMMI_METRICS_TOKEN.")
    if not compare_digest((bearer_token(request.environ) or "").encode(), token.encode()):
        raise Refusal("unauthorized", "Send ROMMI_METRICS_TOKEN as `Authorization: Bearer TOKEN`.")
    return Response(exposition(call.services.store), content_type=CONTENT_TYPE_LATEST)
