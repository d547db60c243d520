"""Setting up, entering, running and following tournaments."""

import secrets
from contextlib import suppress

from flask import Response

from rommi.domain.audit.record import record_text
from rommi.domain.game import Json, Refusal, variant_named
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.pacing import paced, pause
from rommi.domain.store import lists
from rommi.domain.store.rate_limits import Rate
from rommi.domain.store.tournaments import ALL_TOURNAMENTS, tournaments_of
from rommi.domain.tournament import Tournament, summary_view, tournament_view
from rommi.domain.tournament.commands import CreateTournament, Enter, Withdraw
from rommi.domain.tournament.events import Terms

from ..current_names import tag_namesakes
from ..http.access import count_request
from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import Nothing
from ..schemas.tournament_events import TOURNAMENT_EVENT_QUERY, TOURNAMENT_STREAM_QUERY
from ..schemas.tournaments import (
    DEFAULT_NAME,
    DEFAULT_TURN_SECONDS,
    TOURNAMENTS_ON_A_PAGE,
    NewTournament,
    TournamentEntry,
    TournamentFilter,
)
from ..streams.feeds import TournamentFeed
from ..streams.following import events_page, events_stream, paged_after, resumed_after

CODE_ATTEMPTS = Rate(10, 600)
EVENTS_FOR_A_PAGE = 10_000  # What a list may have to replay.

resource = Resource("tournaments", "Swiss and round robin tournaments, and leagues.")


@resource.operation(
    "POST /v1/tournaments",
    access="play",
    body=NewTournament(),
    headers=("Idempotency-Key",),
    status=201,
    reply="Tournament",
)
def create_tournament(call: Call) -> Response:
    """Set up a tournament. You are its organiser, and play only if you enter it."""
    body = call.body()
    code, rules = body.pop("entry_code", None), body.pop("rules", {})
    if isinstance(rules, dict):
        rules = {"turn_seconds": DEFAULT_TURN_SECONDS, **rules}
    body = {"name": DEFAULT_NAME, **body, "variant": variant_named(body["variant"], rules)}
    command = CreateTournament("", call.player.id, Terms(**body), secrets.token_bytes(32), code)
    tournament = call.services.tournaments.create(command, call.idempotency_key("tournaments"))
    response = reply(shown_tournament(call, tournament), 201)
    response.headers["Location"] = f"/v1/tournaments/{tournament.id}"
    return response


@resource.operation(
    "GET /v1/tournaments", access="anybody", query=TournamentFilter(), reply="TournamentList"
)
def list_tournaments(call: Call) -> Response:
    """List tournaments, the last to be set up first."""
    query, player = call.query, call.query.get("player")
    scope = tournaments_of(call.player.id if player == "me" else player) if player else None
    limit = min(query["limit"], TOURNAMENTS_ON_A_PAGE)
    listed = call.services.store.lists.page(
        [scope or ALL_TOURNAMENTS],
        limit + 1,
        statuses=[query["status"]] if "status" in query else lists.STATUSES,
        variant=query.get("variant"),
        beyond=query.get("cursor"),
    )
    views: list[Json] = []
    for count, position in enumerate(listed):
        if count == limit or sum(view["version"] for view in views) >= EVENTS_FOR_A_PAGE:
            return page(views, listed[count - 1])
        pause()
        with suppress(UnknownVariant):
            tournament = call.services.tournaments.find(lists.game_at(position))
            if tournament and query.get("status") in (None, tournament.status):
                views.append(summary_view(tournament, call.player_id))
    return page(views)


@resource.operation(
    "GET /v1/tournaments/{tournament_id}", access="anybody", errors=(409,), reply="Tournament"
)
def get_tournament(call: Call, tournament_id: str) -> Response:
    """A tournament, with its standings and pairings. Watching needs no token."""
    return reply(shown_tournament(call, call.services.tournaments.load(tournament_id)))


@resource.operation(
    "POST /v1/tournaments/{tournament_id}/join",
    access="play",
    body=TournamentEntry(),
    errors=(409,),
    reply="Tournament",
)
def join_tournament(call: Call, tournament_id: str) -> Response:
    """Enter a tournament. Each of your games then invites you, and you have to join it in time."""
    code, player_id = call.body().get("entry_code"), call.player.id
    if code is not None and call.services.tournaments.load(tournament_id).created.code_hash:
        count_request(call.services, f"{player_id} {tournament_id}", "entry_codes", CODE_ATTEMPTS)
    command = Enter(player_id, code, call.caller.program)
    tournament = call.services.tournaments.enter(tournament_id, command)
    call.services.accounts.require_open(call.player)
    return reply(shown_tournament(call, tournament))


@resource.operation(
    "POST /v1/tournaments/{tournament_id}/withdraw",
    access="play",
    body=Nothing(),
    errors=(409,),
    reply="Tournament",
)
def withdraw_from_tournament(call: Call, tournament_id: str) -> Response:
    """Leave a tournament. You lose your undecided games, and keep the points that you have."""
    call.body()
    command = Withdraw(call.player.id)
    return reply(shown_tournament(call, call.services.tournaments.execute(tournament_id, command)))


@resource.operation(
    "POST /v1/tournaments/{tournament_id}/start",
    access="play",
    body=Nothing(),
    errors=(409,),
    reply="Tournament",
)
def start_tournament(call: Call, tournament_id: str) -> Response:
    """Start a tournament that you organise. The reply waits up to two seconds for round 1."""
    call.body()
    return reply(
        shown_tournament(call, call.services.tournaments.start(tournament_id, call.player.id))
    )


@resource.operation(
    "POST /v1/tournaments/{tournament_id}/cancel",
    access="play",
    body=Nothing(),
    errors=(409,),
    reply="Tournament",
)
def cancel_tournament(call: Call, tournament_id: str) -> Response:
    """End a tournament that you organise. Games that have started are played out on their own."""
    call.body()
    return reply(
        shown_tournament(call, call.services.tournaments.cancel(tournament_id, call.player.id))
    )


@resource.operation(
    "GET /v1/tournaments/{tournament_id}/events",
    access="anybody",
    query=TOURNAMENT_EVENT_QUERY,
    errors=(409,),
    reply="TournamentEventList",
)
def list_tournament_events(call: Call, tournament_id: str) -> Response:
    """The events of a tournament. With `wait`, this is a long poll."""
    tournament = call.services.tournaments.load(tournament_id)
    return events_page(call, TournamentFeed(call.services, tournament, paged_after(call)))


@resource.operation(
    "GET /v1/tournaments/{tournament_id}/stream",
    access="anybody",
    query=TOURNAMENT_STREAM_QUERY,
    headers=("Last-Event-ID",),
    errors=(409,),
    reply="TournamentEvent",
    media_type="text/event-stream",
    may_be_empty="You have had `tournament_ended`. Do not connect again.",
)
def stream_tournament(call: Call, tournament_id: str) -> Response:
    """Follow a tournament. The stream is like a game's, and closes after `tournament_ended`."""
    tournament = call.services.tournaments.load(tournament_id)
    return events_stream(call, TournamentFeed(call.services, tournament, resumed_after(call)))


@resource.operation(
    "GET /v1/tournaments/{tournament_id}/record",
    access="anybody",
    errors=(409,),
    reply="TournamentRecord",
)
def get_tournament_record(call: Call, tournament_id: str) -> Response:
    """The signed record of a finished tournament. `/v1/records` has those of its games."""
    tournament = call.services.tournaments.load(tournament_id)
    if not tournament.has_record:
        detail = "There is a record once the tournament has finished, and a worker has signed it."
        raise Refusal("tournament_not_finished", detail)
    entries = call.services.store.log.entries(tournament_id, up_to=tournament.version)
    return Response(b"".join(record_text(paced(entries))), content_type="application/json")


def shown_tournament(call: Call, tournament: Tournament) -> Json:
    view = tournament_view(tournament, call.player_id)
    call.services.names.in_events(view["standings"])
    tag_namesakes([standing["player"] for standing in view["standings"]])
    return view
