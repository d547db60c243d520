"""The reply of the health checks."""

from .fields import Open, word


class Health(Open):
    """All is well."""

    status = word(["ok"])
