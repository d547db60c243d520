"""Every setting is an environment variable `ROMMI_*`. A wrong one stops the start."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

from msgspec import Meta, ValidationError, convert

from rommi.api.settings import SIGN_UP_MODES, ApiSettings, Limits
from rommi.domain.archive import ArchiveLocation
from rommi.domain.audit import SigningKey
from rommi.domain.store.rate_limits import Rate
from rommi.domain.user_error import UserError
from rommi.domain.webhook_hosts import WebhookHosts

Value = TypeVar("Value")

LOG_LEVELS = ("debug", "info", "warning", "error")
ON, OFF = ("on", "true", "1"), ("off", "false", "0")


@dataclass(frozen=True)
class Settings:
    redis_url: str | None
    queue_url: str | None
    archive: ArchiveLocation | None
    archive_after_seconds: int
    signing_key: SigningKey | None
    api: ApiSettings
    api_processes: int
    workers: int
    frozen_seconds: int
    log_level: str
    misspelt: Mapping[str, str]  # Each unknown variable, and the setting that it resembles.


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    known = {"HOST", "PORT", "DATA"}  # These are read by their command-line options.

    def setting(name: str, parse: Callable[[str], Value], default: str) -> Value:
        known.add(name)
        try:
            return parse(environ.get(f"ROMMI_{name}", "").strip() or default)
        except ValueError as error:
            raise UserError(f"ROMMI_{name}: {error}") from None

    def optional(name: str, parse: Callable[[str], Value]) -> Value | None:
        return setting(name, lambda text: parse(text) if text else None, "")

    limits = Limits(
        per_player=setting("LIMIT_PLAYER", _or_off(_rate), "2000/10"),
        per_spectator=setting("LIMIT_SPECTATOR", _or_off(_rate), "500/10"),
        sign_ups=setting("LIMIT_SIGN_UPS", _or_off(_rate), "60/600"),
        unfinished_games=setting("LIMIT_GAMES", _or_off(_at_least(1)), "200"),
        streams=setting("LIMIT_STREAMS", _or_off(_at_least(1)), "100"),
        bot_tables=setting("LIMIT_BOT_TABLES", _or_off(_at_least(0)), "off"),
        reviews=setting("LIMIT_REVIEWS", _or_off(_rate), "20/600"),
        tournaments=setting("LIMIT_TOURNAMENTS", _or_off(_at_least(1)), "10"),
        storage_mb=setting("LIMIT_STORAGE_MB", _or_off(_at_least(1)), "100"),
    )
    return Settings(
        redis_url=optional("REDIS_URL", _redis_url),
        queue_url=optional("QUEUE_URL", _redis_url),
        archive=optional("ARCHIVE_URL", ArchiveLocation.parse),
        archive_after_seconds=setting("ARCHIVE_AFTER_SECONDS", _at_least(0), "3600"),
        signing_key=optional("SIGNING_KEY", SigningKey.from_text),
        api=ApiSettings(
            limits=limits if setting("RATE_LIMIT", _one_of(ON + OFF), "on") in ON else Limits(),
            sign_up=setting("SIGN_UP", _one_of(SIGN_UP_MODES), "open"),
            webhook_hosts=setting("WEBHOOK_HOSTS", WebhookHosts.parse, ""),
            public_url=optional("PUBLIC_URL", _public_url),
            trusted_proxies=setting("TRUSTED_PROXIES", _at_least(0), "0"),
            cors_origins=setting("CORS_ORIGINS", _origins, "*"),
            heartbeat_seconds=setting("HEARTBEAT_SECONDS", _seconds, "15"),
            slow_client_seconds=setting("SLOW_CLIENT_SECONDS", _seconds, "30"),
            metrics_token=optional("METRICS_TOKEN", _token),
        ),
        api_processes=setting("API_PROCESSES", _at_least(1), "1"),
        workers=setting("WORKERS", _at_least(1), "1"),
        frozen_seconds=setting("FROZEN_SECONDS", _at_least(3), "10"),
        log_level=setting("LOG_LEVEL", _one_of(LOG_LEVELS), "info"),
        misspelt=_misspelt(environ, known),
    )


def _misspelt(environ: Mapping[str, str], known: set[str]) -> dict[str, str]:
    given = {name.removeprefix("ROMMI_") for name in environ if name.startswith("ROMMI_")}
    return {
        f"ROMMI_{name}": f"ROMMI_{meant}"
        for name in sorted(given - known)
        for meant in get_close_matches(name.upper(), known, n=1, cutoff=0.8)
    }


def _or_off(parse: Callable[[str], Value]) -> Callable[[str], Value | None]:
    return lambda text: None if text.lower() == "off" else parse(text)


def _typed(kind: Any, expected: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            return convert(text.lower(), kind, strict=False)
        except ValidationError:
            raise ValueError(f"{text!r} is not {expected}.") from None

    return parse


def _at_least(least: int) -> Callable[[str], int]:
    return _typed(Annotated[int, Meta(ge=least, lt=10**9)], f"a whole number, {least} or more")


def _one_of(words: tuple[str, ...]) -> Callable[[str], str]:
    return _typed(Literal[words], f"one of {', '.join(words)}")


_seconds = _typed(Annotated[float, Meta(gt=0, lt=10**6)], "a number of seconds above 0")


def _rate(text: str) -> Rate:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8})\s*/\s*([1-9][0-9]{0,6})s?", text)):
        raise ValueError(f"{text!r} is not REQUESTS/SECONDS, such as 2000/10, or off.")
    return Rate(int(match[1]), int(match[2]))


def _origins(text: str) -> tuple[str, ...]:
    return tuple(origin.strip().rstrip("/").lower() for origin in text.split(","))


def _public_url(text: str) -> str:
    url = text.lower().rstrip("/")
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ValueError(f"{text!r} is not an address with no path, such as https://club.example.")
    return url


def _token(text: str) -> str:
    """Nothing limits guesses at it, so it has to be long."""
    if not re.fullmatch(r"[!-~]{16,}", text):
        raise ValueError(
            "It needs 16 or more ASCII characters, with no blank. "
            "Make one with: openssl rand -hex 16"
        )
    return text


def _redis_url(text: str) -> str:
    """No message quotes the text, which may hold a password."""
    if not text.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("It must start with redis://, rediss:// or unix://.")
    try:
        parts = urlsplit(text)
        cut_short = "@" in text and "@" not in parts.netloc  # The password has a / ? or #.
        valid = parts.path if parts.scheme == "unix" else parts.port != 0 and not cut_short
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(
            "It is not redis://[USER:PASSWORD@]HOST[:PORT] or unix:///PATH. "
            "In a password, percent-encode all but letters and digits."
        )
    return text
