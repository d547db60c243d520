"""What an operator decides about the API. A limit of None is off."""

from dataclasses import dataclass, field

from rommi.domain.services.limits import GameLimits
from rommi.domain.store.rate_limits import Rate
from rommi.domain.webhook_hosts import WebhookHosts

SIGN_UP_MODES = ("open", "invite")


@dataclass(frozen=True)
class Limits:
    per_player: Rate | None = None
    per_spectator: Rate | None = None
    sign_ups: Rate | None = None
    unfinished_games: int | None = None
    streams: int | None = None
    bot_tables: int | None = None
    reviews: Rate | None = None
    storage_mb: int | None = None
    tournaments: int | None = None

    @property
    def games(self) -> GameLimits:
        return GameLimits(self.unfinished_games, self.bot_tables, self.storage_mb, self.tournaments)


@dataclass(frozen=True)
class ApiSettings:
    limits: Limits = Limits()
    sign_up: str = "open"  # One of SIGN_UP_MODES.
    public_url: str | None = None  # With None, each request says where it was sent.
    trusted_proxies: int = 0
    cors_origins: tuple[str, ...] = ("*",)
    heartbeat_seconds: float = 15
    slow_client_seconds: float = 30
    webhook_hosts: WebhookHosts = WebhookHosts()
    metrics_token: str | None = field(default=None, repr=False)  # With None, nobody gets them.
