"""Signing up, profiles, tokens, a player's stream and the leaderboard."""

from flask import Response

from rommi.domain.game import VARIANTS, Json, Refusal
from rommi.domain.game.game_view import player_view
from rommi.domain.game.refusal import quoted
from rommi.domain.game.times import format_time
from rommi.domain.store.notifications import player_topic
from rommi.domain.store.ratings import Standing
from rommi.domain.write_path import now

from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource
from ..schemas.lobby import Nothing
from ..schemas.players import LeaderboardQuery, SignUp
from ..streams.player_feed import PlayerFeed
from ..streams.sse import event_stream

resource = Resource("players", "Accounts, tokens and ratings.")


@resource.operation(
    "POST /v1/players", access="sign_up", body=SignUp(), status=201, reply="NewPlayer"
)
def create_player(call: Call) -> Response:
    """Sign up. The token is shown once, and stored only as a hash."""
    player, token = call.services.store.players.register(call.body()["name"], now())
    return reply({**player_view(player), "token": token}, 201)


@resource.operation("GET /v1/players/me", access="player", reply="Profile")
def get_me(call: Call) -> Response:
    """Your own profile."""
    return get_player(call, call.player.id)


@resource.operation("GET /v1/players/{player_id}", reply="Profile")
def get_player(call: Call, player_id: str) -> Response:
    """A player's profile, results and ratings."""
    store = call.services.store
    if (profile := store.players.profiles([player_id]).get(player_id)) is None:
        raise Refusal("not_found", f"There is no player {quoted(player_id)}.")
    standings = store.ratings.of(f"player:{player_id}")
    return reply(
        {
            **player_view(profile.player),
            "created_at": format_time(profile.created_at),
            "games": sum(standing.games for standing in standings.values()),
            "wins": sum(standing.wins for standing in standings.values()),
            "ratings": [_rating(name, standings[name]) for name in VARIANTS if name in standings],
        }
    )


@resource.operation("POST /v1/players/me/token", access="player", body=Nothing(), reply="NewToken")
def replace_token(call: Call) -> Response:
    """Get a new token.

    The old one stops working, on open streams too, when the new one is first used.
    So a lost reply loses no account.
    """
    call.body()
    return reply({"token": call.services.store.players.offer_token(call.player.id)})


@resource.operation(
    "GET /v1/players/me/stream", access="player", reply="Notice", media_type="text/event-stream"
)
def stream_player(call: Call) -> Response:
    """Follow all your games.

    Server-Sent Events whose `data` is a Notice. On connecting, it sends `invited` for each
    open invitation and `your_turn` for each game that waits for you.
    """
    player_id = call.player.id
    return event_stream(call, player_topic(player_id), PlayerFeed(call.services, player_id))


@resource.operation("GET /v1/leaderboard", query=LeaderboardQuery(), reply="Leaderboard")
def get_leaderboard(call: Call) -> Response:
    """The players and built-in bots of one variant, best first."""
    store, variant, limit = call.services.store, call.query["variant"], call.query["limit"]
    start = int(call.query.get("cursor", 0))
    board = store.ratings.board(variant, start, limit + 1)
    profiles = store.players.profiles([name.removeprefix("player:") for name, _ in board])
    items = []
    for rank, (competitor, standing) in enumerate(board[:limit], start + 1):
        kind, _, name = competitor.partition(":")
        player = player_view(profiles[name].player) if name in profiles else None
        bot = name if kind == "bot" else None
        items.append({"rank": rank, "player": player, "bot": bot, **_rating(variant, standing)})
    return page(items, str(start + limit) if len(board) > limit else None)


def _rating(variant: str, standing: Standing) -> Json:
    return {
        "variant": variant,
        "rating": round(standing.rating, 3),
        "mu": round(standing.mu, 3),
        "sigma": round(standing.sigma, 3),
        "games": standing.games,
        "wins": standing.wins,
    }
