"""Every error as an RFC 9457 problem, with a stable code."""

from http import HTTPStatus

import structlog
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from rommi.domain.game import Json, Refusal
from rommi.domain.game.refusal import quoted
from rommi.domain.store import ArchiveUnavailable, StoreFull, StoreUnavailable

from .replies import reply

MEDIA_TYPE = "application/problem+json"

CODES_BY_STATUS = {
    400: ("malformed_json", "bad_request"),
    401: ("unauthorized",),
    403: (
        "not_seated",
        "forbidden",
        "invitation_needed",
        "insufficient_scope",
        "invitation_refused",
        "not_entered",
        "entry_code_needed",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        "game_full",
        "already_seated",
        "game_not_open",
        "seats_open",
        "start_requested",
        "too_many_joins",
        "too_late_to_abort",
        "game_not_finished",
        "version_conflict",
        "game_not_active",
        "not_your_turn",
        "wrong_phase",
        "unknown_variant",
        "tournament_not_open",
        "tournament_full",
        "too_few_players",
        "tournament_not_finished",
        "too_many_tokens",
        "last_token",
        "too_many_blocks",
    ),
    413: ("too_large",),
    422: (
        "invalid_request",
        "idempotency_key_reused",
        "card_not_in_hand",
        "no_such_meld",
        "meld_limit",
        "meld_required",
        "invalid_meld",
        "ambiguous_joker",
        "no_joker_to_swap",
        "does_not_fit",
        "discard_required",
        "just_taken",
        "deadwood_too_high",
        "pile_too_small",
        "wild_discard",
        "invalid_declaration",
        "duty",
    ),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("store_unavailable", "busy"),
}
_STATUS = {code: status for status, codes in CODES_BY_STATUS.items() for code in codes}
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}  # Older before Python 3.13.
_CAUSES = {
    ArchiveUnavailable: "This request needs the archive, which cannot be read just now.",
    StoreFull: "Redis is full, and stores nothing more until it has room.",
    StoreUnavailable: "The store cannot take this request just now.",
}

logger = structlog.get_logger()


def problem_body(refusal: Refusal) -> Json:
    status = HTTPStatus(_STATUS.get(refusal.code, 422))
    return {
        "type": "about:blank",
        "title": _TITLES.get(status, status.phrase),
        "status": status.value,
        "code": refusal.code,
        "detail": refusal.detail,
        **refusal.facts,
    }


def problem(refusal: Refusal) -> Response:
    body = problem_body(refusal)
    response = reply(body, body["status"], MEDIA_TYPE)
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = str(refusal.facts.get("retry_after", 1))
    elif response.status_code == 401:
        reason = ' error="invalid_token"' if "Authorization" in request.headers else ""
        response.headers["WWW-Authenticate"] = f"Bearer{reason}"
    elif refusal.code == "insufficient_scope":
        needed = refusal.facts["scope"]
        response.headers["WWW-Authenticate"] = f'Bearer error="{refusal.code}", scope="{needed}"'
    request.environ["rommi.code"] = refusal.code
    return response


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, problem)
    app.register_error_handler(StoreUnavailable, _store_unavailable)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _fault)


def _store_unavailable(error: StoreUnavailable) -> Response:
    logger.warning("store_unavailable", request=request.environ["rommi.request"], reason=str(error))
    cause = next(text for kind, text in _CAUSES.items() if isinstance(error, kind))
    advice = "Send it again, with the same Idempotency-Key if it had one."
    return problem(Refusal("store_unavailable", f"{cause} {advice}"))


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        detail = f"There is nothing at {quoted(request.path)}. See /docs for the routes."
        return problem(Refusal("not_found", detail))
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(Refusal("method_not_allowed", f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    return problem(Refusal("bad_request", error.description or error.name))


def _fault(error: Exception) -> Response:
    request_id = request.environ["rommi.request"]
    logger.error("request_failed", request=request_id, exc_info=error)
    return problem(Refusal("internal_error", f"The server failed on request {request_id}."))
