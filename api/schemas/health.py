"""The reply of the health checks."""

from .fields import Open, word


class Health(Open):
    status = word(["ok"])
