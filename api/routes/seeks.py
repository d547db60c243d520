"""Looking for opponents."""

import time
from contextlib import closing

from flask import Response

from rommi.domain.game import variant_named
from rommi.domain.services.matchmaking import seek_of
from rommi.domain.store.keys import player_channel
from rommi.domain.store.seeks import Seek

from ..http.access import bearer_token
from ..http.call import Call
from ..http.replies import no_content, page, reply
from ..http.resource import Resource
from ..schemas import seeks
from ..streams.sse import open_watch, require_valid_token

RENEW_SECONDS = 3

resource = Resource("seeks", "Finding opponents.")


@resource.operation("POST /v1/seeks", access="play", body=seeks.Seek(), reply="SeekReply")
def create_seek(call: Call) -> Response:
    """Look for players who want the same game.

    When there are enough, a game is made with a seat kept for each, and they `join` it. Asking
    again keeps your place, or gives the same game until you have joined it. You have one seek at
    a time. It lapses ten seconds after its last request, or when you hang up on one.
    """
    body = call.body()
    variant = variant_named(body["variant"], body.get("rules"))
    seek = seek_of(
        call.caller, variant, body["seats"], rated=body["rated"], programs=body["programs"]
    )
    if not body["wait"]:
        return reply({"game": call.services.matchmaker.seek(call.player, seek)})
    return reply({"game": _awaited(call, seek, body["wait"])})


@resource.operation("GET /v1/seeks", access="anybody", reply="SeekList")
def list_seeks(call: Call) -> Response:
    """The games that others are looking for, and in which they would meet you.

    To meet them, post an item without its `waiting`. On a busy server this is a sample of at
    most 200 seekers.
    """
    return page(call.services.matchmaker.seeks_open_to(call.account))


@resource.operation("DELETE /v1/seeks", access="play", status=204, reply=None)
def withdraw_seek(call: Call) -> Response:
    """Stop looking. A game that was found for you, and that you have not joined, is declined."""
    call.services.matchmaker.withdraw(call.player)
    return no_content()


def _awaited(call: Call, seek: Seek, seconds: float) -> str | None:
    matchmaker, give_up_at = call.services.matchmaker, time.monotonic() + seconds
    with closing(open_watch(call, player_channel(seek.player_id))) as watch:
        game_id = matchmaker.seek(call.player, seek)
        while game_id is None and (left := give_up_at - time.monotonic()) > 0:
            watch.wait(min(left, RENEW_SECONDS))
            if watch.ended:
                call.services.store.seeks.pause(seek.player_id)
                return None
            require_valid_token(call.services, bearer_token(call.environ))
            game_id = matchmaker.renew(seek)
    return game_id
