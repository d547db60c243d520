"""Authentication and rate limits."""

import ipaddress
import math
import re
from contextlib import suppress
from typing import Literal
from wsgiref.types import WSGIEnvironment

from rommi.domain.game import Refusal
from rommi.domain.store.rate_limits import Rate
from rommi.domain.store.scopes import SCOPES, Scope, covers
from rommi.domain.store.tokens import Account

from ..services import Services

# The scope that a route needs, or else: a token is optional; or it is ignored, and the request
# counts as a sign-up, or against no limit.
Access = Scope | Literal["anybody", "sign_up", "unlimited"]

# Some proxies give the client's port too: `203.0.113.9:51234` or `[2001:db8::1]:51234`.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


def admit(services: Services, environ: WSGIEnvironment, access: Access) -> Account | None:
    """The caller's account, or None for a spectator. A wrong token is always refused."""
    limits = services.settings.limits
    if access == "unlimited":
        return None
    if access == "sign_up":
        admit_address(services, environ, "sign_ups", limits.sign_ups)
        return None
    if (token := bearer_token(environ)) and (account := _authenticate(services, environ, token)):
        if account.wait_ms and limits.per_player:
            raise _too_fast("requests", limits.per_player, account.wait_ms)
        return unless_banned(account)
    admit_address(services, environ, "requests", limits.per_spectator)
    if "HTTP_AUTHORIZATION" in environ:
        causes = "Has it expired, or was it replaced or revoked?"
        raise Refusal(
            "unauthorized", f"That is not a valid `Authorization: Bearer TOKEN`. {causes}"
        )
    if access in SCOPES:
        raise token_needed()
    return None


def _authenticate(services: Services, environ: WSGIEnvironment, token: str) -> Account | None:
    store, rate = services.store, services.settings.limits.per_player
    account = store.tokens.authenticate(token, rate)
    if account and take_turn(services, environ, account.player.id) and not account.wait_ms:
        account = store.tokens.authenticate(token)  # It may have been revoked during the wait.
    store.known_tokens.note(token, account, rate)
    return account


def admit_address(
    services: Services, environ: WSGIEnvironment, limit: str, rate: Rate | None
) -> None:
    try:
        count_request(services, address_of(environ), limit, rate)
    finally:
        take_turn(services, environ, address_of(environ))  # A refusal waits for its turn too.


def take_turn(services: Services, environ: WSGIEnvironment, caller: str) -> bool:
    """Returns whether the request had to wait for the caller's share of this process."""
    environ["rommi.caller"] = caller
    return services.fair_share.begin(caller)


def unless_banned(account: Account) -> Account:
    if account.banned:
        raise Refusal("unauthorized", "The operator has banned this account.", banned=True)
    return account


def require_scope(account: Account, scope: str, *, lasting: bool) -> None:
    if not covers(account.terms.scopes, scope):
        detail = f"This needs a token with the scope `{scope}`."
        raise Refusal("insufficient_scope", detail, scope=scope)
    if lasting and account.terms.expires_at:
        detail = "This needs a token that never expires, because its effect would outlast yours."
        raise Refusal("insufficient_scope", detail, scope=scope)


def account_closed() -> Refusal:
    return Refusal("unauthorized", "This account has just been closed.")


def token_needed() -> Refusal:
    return Refusal(
        "unauthorized", "Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token."
    )


def bearer_token(environ: WSGIEnvironment) -> str | None:
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def address_of(environ: WSGIEnvironment) -> str:
    """One household has a whole /64 of IPv6 addresses, so that counts as one."""
    text: str = environ.get("REMOTE_ADDR", "")
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    with suppress(ValueError):
        address = ipaddress.IPv6Address(text)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return text


def count_request(services: Services, caller: str, limit: str, rate: Rate | None) -> None:
    """`caller` is an address or a player's id."""
    if rate and (wait_ms := services.store.rate_limits.spend(caller, limit, rate)):
        raise _too_fast(limit, rate, wait_ms)


def _too_fast(limit: str, rate: Rate, wait_ms: int) -> Refusal:
    seconds = math.ceil(wait_ms / 1000)
    allowed = f"{rate.requests} {limit.replace('_', '-')} in {rate.seconds} seconds"
    detail = f"The limit is {allowed}. Try again in {seconds} s."
    return Refusal("rate_limited", detail, limit=limit, retry_after=seconds)
