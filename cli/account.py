"""The name under which release 0.1.0 exported `narrate`."""

from .records.narration import narrate as account

__all__ = ["account"]
