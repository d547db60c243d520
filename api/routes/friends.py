"""Finding a player by name, and blocking one."""

from flask import Response

from rommi.domain.game import Json
from rommi.domain.game.times import format_time
from rommi.domain.services import blocking
from rommi.domain.store.players import Profile, tag_of

from ..current_names import profile_view
from ..http.call import Call
from ..http.replies import no_content, page
from ..http.resource import Resource
from ..schemas.friends import PlayerSearch
from .viewing import profile_of

resource = Resource("friends", "Finding players, and refusing their invitations.")


@resource.operation("GET /v1/players", access="anybody", query=PlayerSearch(), reply="PlayerList")
def search_players(call: Call) -> Response:
    """The players whose names begin so, without the banned ones.

    A page may be short, or even empty, and still have a `next`.
    """
    query = call.query
    profiles, last_entry = call.services.store.name_index.search(
        query["name"],
        query["limit"],
        tag=query.get("tag", ""),
        beyond=bytes.fromhex(query.get("cursor", "")),
    )
    return page([*map(_listed_view, profiles)], last_entry.hex() if last_entry else None)


@resource.operation("GET /v1/players/me/blocks", access="account", reply="PlayerList")
def list_blocks(call: Call) -> Response:
    """The players whose invitations you refuse, the latest first, on one page."""
    return page(blocked_views(call))


@resource.operation(
    "PUT /v1/players/me/blocks/{player_id}", access="account", errors=(409,), status=204, reply=None
)
def block_player(call: Call, player_id: str) -> Response:
    """Decline a player's invitations and offers of a rematch, and refuse all further ones.

    You can still meet them by a seek, in a tournament, or at a table that you both join.
    """
    other = profile_of(call, player_id).player
    blocking.block(call.services.store, call.services.writer, call.player, other.id)
    return no_content()


@resource.operation(
    "DELETE /v1/players/me/blocks/{player_id}", access="account", status=204, reply=None
)
def unblock_player(call: Call, player_id: str) -> Response:
    """Let a player invite you again, if you had blocked them."""
    call.services.store.blocks.remove(call.player.id, player_id)
    return no_content()


def blocked_views(call: Call) -> list[Json]:
    store = call.services.store
    profiles = store.players.profiles(store.blocks.of(call.player.id)).values()
    return [_listed_view(each) for each in profiles if each.status != "deleted"]


def _listed_view(profile: Profile) -> Json:
    more = {"tag": tag_of(profile.player.id), "created_at": format_time(profile.created_at)}
    return profile_view(profile) | more
