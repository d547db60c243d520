"""Who may read the metrics. Behind a proxy all callers come from loopback, as these do."""

from tests.deployment import metrics_of
from tests.server import METRICS_TOKEN


def test_by_default_nobody_gets_the_metrics(stopped):
    reply = stopped.client().request("GET", "/metrics")

    assert (reply.status, "ROMMI_METRICS_TOKEN" in reply.json["detail"]) == (403, True)


def test_only_the_operators_token_gives_the_metrics(north, spectator):
    for token in (north.token, "", METRICS_TOKEN[:-1], "caf\xe9"):
        headers = {"Authorization": f"Bearer {token}"}
        assert spectator.request("GET", "/metrics", headers=headers).status == 401
    assert spectator.request("GET", "/metrics").status == 401

    assert metrics_of(spectator)["rommi_store_up"] == 1
