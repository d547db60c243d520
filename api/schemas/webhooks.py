"""A player's webhook, and what it is sent."""

from .fields import Open, Request, boolean, integer, text, time
from .players import Notice


class WebhookRequest(Request):
    """Where to send your notices."""

    url = text("An `http` or `https` URL on a host that the operator has listed.")


class WebhookSecret(Open):
    """What your webhook's requests are signed with."""

    secret = text("`whsec_` and a key in base64, as Standard Webhooks has it. Shown this once.")


class Webhook(Open):
    """A webhook without its secret, and how its deliveries stand."""

    url = text()
    enabled = boolean("False after an answer of 410, or while this server has webhooks off.")
    waiting = integer("The notices that have yet to be delivered.")
    failures = integer("The attempts that have failed since the last delivery.")
    error = text("Why the last attempt failed, if it did.", null=True)
    next_attempt_at = time("The latest time for the next attempt.", null=True)
    delivered_at = time("When a notice was last delivered.", null=True)


class WebhookNotice(Notice):
    """The body of a webhook's request."""

    player = text("The id of the player whose notice it is, and whose secret signs it.")
    timestamp = time("When it happened.")
