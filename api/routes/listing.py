"""The filters of `/v1/games` and `/v1/records`: which lists to read, and which games to keep."""

from collections.abc import Sequence

from rommi.domain.game import Game
from rommi.domain.game.refusal import invalid
from rommi.domain.ratings import competitors
from rommi.domain.store import lists

from ..http.call import Call


def lists_for(call: Call) -> list[str]:
    """The lists that hold every game that can match. Unlisted games are in their players' alone."""
    query, player = call.query, call.query.get("player")
    if "opponent" in query and player is None:
        raise invalid("opponent", "Say whose opponent, with `player`.")
    if "tournament" in query:
        return [lists.games_of(query["tournament"])]
    if "turn" in query:
        return [lists.waiting_for(call.player.id)]
    if query.get("invited"):
        return [lists.inviting(call.player.id)]
    invitations = (
        [lists.inviting(call.player_id)] if call.player_id and "invited" not in query else []
    )
    if {player, query.get("opponent")} & {"me", call.player_id or "me"}:
        return [lists.played_by(call.player.id), lists.private_to(call.player.id), *invitations]
    if player is not None:
        return [lists.played_by(player)]
    return [lists.JOINABLE, *invitations] if query.get("joinable") else [lists.EVERYBODY]


def statuses_for(call: Call) -> Sequence[str]:
    """Only an open game can be joined, so that filter reads no finished one from the archive."""
    if "status" in call.query:
        return [call.query["status"]]
    return ["open"] if call.query.get("joinable") else lists.STATUSES


def needs_post_filter(call: Call) -> bool:
    """Whether there is a filter that no list answers, so that more games have to be read."""
    given = call.query.keys()
    return bool(given & {"played", "joinable", "opponent"}) or given >= {"tournament", "player"}


def matches(call: Call, game: Game) -> bool:
    """Checks what no list does, and what may have changed since the list was read."""
    query, seat = call.query, game.seat_of(call.player_id)
    facts = {
        "status": game.status,
        "played": game.deal is not None,
        "joinable": seat is None and game.has_seat_for(call.player_id),
    }
    if any(query.get(name, fact) != fact for name, fact in facts.items()):
        return False
    if "turn" in query and (seat is None or game.turn != seat):
        return False
    if query.get("invited") is False and game.invites(call.player_id):
        return False
    if "tournament" in query and not _is_asked_of_a_tournament(call, game):
        return False
    player = query.get("player", "me")
    if "opponent" in query:
        own, other = (_seats_of(call, game, each) for each in (player, query["opponent"]))
        return bool(own and other - own)
    return player in ("me", call.player_id) or game.seat_of(player) is not None


def _is_asked_of_a_tournament(call: Call, game: Game) -> bool:
    """Its list has everybody's games, so the caller's own lists have not narrowed them down."""
    if call.query.get("invited"):
        return game.invites(call.player.id)
    if call.query.get("player") in ("me", call.player_id or "me"):
        return f"player:{call.player.id}" in game.created.seats
    return True


def _seats_of(call: Call, game: Game, name: str) -> set[int]:
    """`name` is `me`, a player's id or `bot:NAME`."""
    wanted = name if ":" in name else f"player:{call.player_id if name == 'me' else name}"
    return {seat for seat, competitor in enumerate(competitors(game)) if competitor == wanted}
