"""What workers do. A job is a module here and a line in `job_functions`.

One that can take longer than a time slice also needs a queue in `queues.SLOW_QUEUES`.
"""

from collections.abc import Callable

from rommi.domain.audit import SigningKey
from rommi.domain.services.limits import GameLimits
from rommi.domain.store import Store
from rommi.domain.webhook_hosts import WebhookHosts

from .advance import Advance
from .advance_long import AdvanceLong
from .deliver import Deliver
from .review import Review


def job_functions(
    store: Store, signing_key: SigningKey, webhook_hosts: WebhookHosts, limits: GameLimits
) -> dict[str, Callable[..., None]]:
    """By the names that jobs give. A worker runs nothing else, whatever its queue holds."""
    return {
        "advance": Advance(store, signing_key, limits),
        "advance_long": AdvanceLong(store, signing_key, limits),
        "deliver": Deliver(store, webhook_hosts),
        "review": Review(store),
    }
