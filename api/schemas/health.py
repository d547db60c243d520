"""The reply of the health checks."""

from ..settings import SIGN_UP_MODES
from .fields import Open, boolean, text, word


class Health(Open):
    """All is well."""

    status = word(["ok"])


class ServerFacts(Open):
    """The release, and what the operator has decided, as far as a client has to know."""

    version = text("The release of Rommi that answers, such as `0.3.0`.")
    sign_up = word(SIGN_UP_MODES, "With `invite`, signing up needs an `invitation`.")
    webhooks = boolean("Whether the operator has listed hosts that webhooks may call.")
