"""Setting, reading and removing a player's webhook."""

from flask import Response

from rommi.domain.game import Json, Refusal
from rommi.domain.game.refusal import invalid
from rommi.domain.game.times import format_time
from rommi.domain.services.write_path import now

from ..http.access import account_closed
from ..http.call import Call
from ..http.replies import no_content, reply
from ..http.resource import Resource
from ..schemas.webhooks import WebhookRequest

resource = Resource("webhooks", "A player's notices, sent to a URL.")


@resource.operation(
    "PUT /v1/players/me/webhook",
    access="account",
    lasting=True,
    body=WebhookRequest(),
    reply="WebhookSecret",
)
def set_webhook(call: Call) -> Response:
    """Have the notices of your stream sent to a URL.

    This replaces any earlier webhook, and gives a new secret each time.
    """
    url, hosts = call.body()["url"].strip(), call.services.settings.webhook_hosts
    if not hosts:
        detail = "Webhooks are off until the operator lists hosts in ROMMI_WEBHOOK_HOSTS."
        raise Refusal("forbidden", detail)
    try:
        hosts.endpoint(url)
    except ValueError as error:
        raise invalid("url", str(error)) from None
    if not (secret := call.services.store.webhooks.set(call.player.id, url, now())):
        raise account_closed()
    return reply({"secret": secret})


@resource.operation("GET /v1/players/me/webhook", access="account", errors=(404,), reply="Webhook")
def get_webhook(call: Call) -> Response:
    """Your webhook's URL, and how its deliveries stand."""
    if not (view := webhook_view(call)):
        raise Refusal("not_found", "You have no webhook.")
    return reply(view)


def webhook_view(call: Call) -> Json | None:
    webhooks = call.services.store.webhooks
    if not (webhook := webhooks.of(call.player.id)):
        return None
    waiting, due_at = webhooks.waiting(call.player.id)
    return {
        "url": webhook.url,
        "enabled": bool(call.services.settings.webhook_hosts) and not webhook.gone,
        "waiting": waiting,
        "failures": webhook.failures,
        "error": webhook.error or None,
        "next_attempt_at": format_time(due_at) if due_at else None,
        "delivered_at": format_time(webhook.delivered_at) if webhook.delivered_at else None,
    }


@resource.operation("DELETE /v1/players/me/webhook", access="account", status=204, reply=None)
def delete_webhook(call: Call) -> Response:
    """Remove your webhook, if you have one, with the notices that wait for it."""
    call.services.store.webhooks.remove(call.player.id)
    return no_content()
