"""Signing up, profiles, deleting an account, and a player's stream."""

from flask import Response

from rommi.domain.game import Json, Refusal
from rommi.domain.game.game_view import player_view
from rommi.domain.game.times import format_time
from rommi.domain.store.keys import player_channel
from rommi.domain.store.players import tag_of

from ..http.call import Call
from ..http.replies import no_content, reply
from ..http.resource import Resource
from ..schemas.players import ProfileChange, SignUp
from ..streams.player_feed import PlayerFeed
from ..streams.sse import event_stream
from .ratings import rating_view
from .viewing import profile_of

resource = Resource("players", "Accounts.")


@resource.operation(
    "POST /v1/players",
    access="sign_up",
    body=SignUp(),
    errors=(403,),
    status=201,
    reply="NewPlayer",
)
def create_player(call: Call) -> Response:
    """Sign up. The token is shown once, and stored only as a hash.

    An invitation is spent when the token is first used. Until then, signing up with it again
    replaces the name and the token.
    """
    body, is_open = call.body(), call.services.settings.sign_up == "open"
    if not (is_open or body.get("invitation")):
        detail = "Signing up here needs an `invitation`. Ask the server's operator for one."
        raise Refusal("invitation_needed", detail)
    player, token = call.services.accounts.sign_up(
        body["name"], program=body["program"], invitation=None if is_open else body["invitation"]
    )
    return reply({**player_view(player), "tag": tag_of(player.id), "token": token}, 201)


@resource.operation("GET /v1/players/me", access="read", reply="Profile")
def get_me(call: Call) -> Response:
    """Your own profile."""
    return get_player(call, call.player.id)


@resource.operation("PATCH /v1/players/me", access="account", body=ProfileChange(), reply="Profile")
def update_me(call: Call) -> Response:
    """Change your name, or say that you are a program."""
    fields = call.body()
    if "program" in fields:
        fields["program"] = "1" if fields["program"] else ""
    call.services.store.players.update(call.player.id, **fields)
    return get_me(call)


@resource.operation("DELETE /v1/players/me", access="account", status=204, reply=None)
def delete_me(call: Call) -> Response:
    """Delete your account.

    Its tokens end, its unfinished games are resigned, and its name leaves every view, list,
    board and record. Only records of `format` 1 keep it.
    """
    call.services.accounts.delete(call.player)
    return no_content()


@resource.operation("GET /v1/players/{player_id}", access="anybody", reply="Profile")
def get_player(call: Call, player_id: str) -> Response:
    """A player's profile, results and ratings."""
    return reply(full_profile_view(call, player_id))


def full_profile_view(call: Call, player_id: str) -> Json:
    profile = profile_of(call, player_id)
    standings = call.services.store.ratings.of(f"player:{profile.player.id}")
    return {
        **player_view(profile.player),
        "tag": tag_of(profile.player.id),
        "program": profile.program,
        "banned": profile.status == "banned",
        "created_at": format_time(profile.created_at),
        "games": sum(standing.games for standing in standings.values()),
        "wins": sum(standing.wins for standing in standings.values()),
        "ratings": [rating_view(*each) for each in standings.items()],
    }


@resource.operation(
    "GET /v1/players/me/stream", access="read", reply="Notice", media_type="text/event-stream"
)
def stream_player(call: Call) -> Response:
    """Follow all your games.

    Server-Sent Events whose `data` is a Notice. On connecting, it sends `invited` for each
    open invitation and `your_turn` for each game that waits for you.
    """
    player_id = call.player.id
    return event_stream(call, player_channel(player_id), PlayerFeed(call.services, player_id))
