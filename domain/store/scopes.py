"""What a token may do. Each scope includes those before it."""

from collections.abc import Collection
from typing import Literal

Scope = Literal["read", "play", "account"]

SCOPES: dict[Scope, str] = {
    "read": "See your games, hands and notices.",
    "play": "Also create, join and seek games, move, ask for reviews and enter tournaments.",
    "account": "Everything, including tokens, codes, the webhook, the export and deleting.",
}
APP_SCOPES: tuple[Scope, ...] = ("read", "play")  # Those that OAuth grants.


def covers(held: Collection[str], needed: str) -> bool:
    order: list[str] = [*SCOPES]
    return any(scope in held for scope in order[order.index(needed) :])
