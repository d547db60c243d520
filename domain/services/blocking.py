"""Refusing all invitations from another player."""

from contextlib import suppress

from ..game import Refusal
from ..game.commands import CreateGame, Decline
from ..game.events import Player
from ..game.refusal import invalid
from ..pacing import pause
from ..store import Store, lists
from ..store.blocks import MAX_BLOCKS
from .write_path import WritePath

MAX_INVITATIONS_READ = 500  # Strangers decide how many there are. The rest lapse in a day.


def block(store: Store, writer: WritePath, player: Player, other_id: str) -> None:
    """It also declines the other's open invitations."""
    if other_id == player.id:
        raise invalid("player_id", "You cannot block yourself.")
    if not store.blocks.add(player.id, other_id):
        _forget_deleted(store, player)
        if not store.blocks.add(player.id, other_id):
            detail = f"You have blocked {MAX_BLOCKS} players, which is the limit. Unblock one."
            raise Refusal("too_many_blocks", detail)
    invitations = [lists.inviting(player.id)]
    for position in store.lists.page(invitations, MAX_INVITATIONS_READ, statuses=["open"]):
        pause()
        with suppress(Refusal):  # It has just been called off.
            if (game := writer.games.load(lists.game_at(position))).created.creator == other_id:
                writer.execute(game.id, Decline(player))


def require_welcome(store: Store, command: CreateGame) -> None:
    """The games of seeks and tournaments have no creator, so they are never refused."""
    for plan in command.seats:
        kind, _, invitee = plan.partition(":")
        if kind == "player" and command.creator and command.creator.id in store.blocks.of(invitee):
            profile = store.players.profile(invitee)
            detail = f"{profile.player.name if profile else plan} takes no invitations from you."
            raise Refusal("invitation_refused", detail)


def _forget_deleted(store: Store, player: Player) -> None:
    for other_id, profile in store.players.profiles(store.blocks.of(player.id)).items():
        if profile.status == "deleted":
            store.blocks.remove(player.id, other_id)
