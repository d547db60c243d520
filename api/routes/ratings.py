"""The leaderboard, and the history of a player's rating."""

from collections.abc import Container, Mapping

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.times import format_time
from rommi.domain.ratings import Standing
from rommi.domain.store import lists
from rommi.domain.store.players import Profile
from rommi.domain.store.rating_history import RatingChange

from ..current_names import profile_view, tag_namesakes
from ..http.call import Call
from ..http.replies import page
from ..http.resource import Resource
from ..schemas.ratings import LeaderboardQuery, RatingQuery
from .viewing import profile_of

resource = Resource("ratings", "Who plays how well.")


@resource.operation(
    "GET /v1/leaderboard", access="anybody", query=LeaderboardQuery(), reply="Leaderboard"
)
def get_leaderboard(call: Call) -> Response:
    """The players and built-in bots of one variant, best first.

    Later pages keep the order that the board had at the first.
    """
    store, variant, limit = call.services.store, call.query["variant"], call.query["limit"]
    start, *earlier = map(int, call.query.get("cursor", "0").split("."))
    board, as_of = store.ratings.board(variant, start, limit + 1, *earlier)
    profiles = store.players.profiles([name.removeprefix("player:") for name, _ in board])
    items = []
    for rank, (competitor, standing) in enumerate(board[:limit], start + 1):
        who = _competitor_view(competitor.removeprefix("player:"), profiles)
        items.append({"rank": rank, **who, **rating_view(variant, standing)})
    tag_namesakes([item["player"] for item in items if item["player"]])
    return page(items, f"{start + limit}.{as_of}" if len(board) > limit else None)


@resource.operation(
    "GET /v1/players/{player_id}/ratings",
    access="anybody",
    query=RatingQuery(),
    reply="RatingHistory",
)
def list_rating_changes(call: Call, player_id: str) -> Response:
    """What each rated game of one variant did to a player's rating, newest first."""
    ratings, variant = call.services.store.ratings, call.query["variant"]
    competitor = f"player:{profile_of(call, player_id).player.id}"
    standing = ratings.of(competitor).get(variant)
    games = standing.games if standing else 0
    newest = min(int(call.query.get("cursor", games)), games)
    rest = max(newest - call.query["limit"], 0)
    changes = ratings.history(variant, competitor, range(rest + 1, newest + 1))
    items = change_views(call, changes, _hidden_from_caller(call, changes))
    return page(items, str(rest) if rest else None)


def change_views(
    call: Call, changes: list[RatingChange], hidden: Container[str] = ()
) -> list[Json]:
    """`hidden` has the games whose details are left out."""
    opponents = {name for each in changes for name in each.opponents}
    profiles = call.services.store.players.profiles([*opponents])
    return [
        {"at": format_time(each.at), "change": each.change}
        | ({} if each.game_id in hidden else _details_view(each, profiles))
        for each in changes
    ]


def rating_view(variant: str, standing: Standing) -> Json:
    return {
        "variant": variant,
        "rating": standing.skill.rating,
        "mu": round(standing.skill.mu, 3),
        "sigma": round(standing.skill.sigma, 3),
        "owed": standing.owed,
        "games": standing.games,
        "wins": standing.wins,
        "provisional": standing.provisional,
    }


def _hidden_from_caller(call: Call, changes: list[RatingChange]) -> set[str]:
    """The unlisted games among these that are not the caller's own."""
    unlisted = [(each.game_id, each.at) for each in changes if not each.listed]
    scope = lists.private_to(call.player_id or "nobody")
    is_own = call.services.store.lists.holds(scope, call.query["variant"], unlisted)
    return {game_id for (game_id, _), own in zip(unlisted, is_own, strict=True) if not own}


def _competitor_view(name: str, profiles: Mapping[str, Profile]) -> Json:
    """The name is a player's id, or `bot:NAME`."""
    player = profile_view(profiles[name]) if name in profiles else None
    return {"player": player, "bot": name.partition("bot:")[2] or None}


def _details_view(change: RatingChange, profiles: Mapping[str, Profile]) -> Json:
    return {
        "game": change.game_id,
        "rating": change.rating,
        "provisional": change.provisional,
        "opponents": [_competitor_view(name, profiles) for name in change.opponents],
        "result": change.result,
        "place": change.place,
        "reason": change.reason,
    }
