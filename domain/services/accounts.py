"""Opening and closing accounts, with all that follows for their games and ratings."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ..game import Game, Refusal, decide
from ..game.commands import Abort, Conclude, Decline, Leave, Play
from ..game.events import Event, Player
from ..game.evolve import after
from ..game.moves import Resign
from ..game.scoring import is_decided
from ..store import Store, keys, lists
from ..store.codes import invited_id
from .matchmaking import Matchmaker
from .tournaments import Tournaments
from .write_path import WritePath, now

MAX_INVITATIONS_DECLINED = 500  # Strangers decide how many there are. The rest lapse in a day.
GAMES_AT_ONCE = 100


class Accounts:
    def __init__(self, store: Store, writer: WritePath, matchmaker: Matchmaker) -> None:
        self._store, self._writer, self._matchmaker = store, writer, matchmaker

    def sign_up(
        self, name: str, *, program: bool = False, invitation: str | None = None
    ) -> tuple[Player, str]:
        """The new player and their token. An invitation, if one is given, has to be good."""
        if invitation is not None and not self._store.invitations.is_valid(invitation, now()):
            raise Refusal("invitation_needed", "That invitation is mistyped, or has expired.")
        player = Player(invited_id(invitation) if invitation else keys.new_id(), name)
        token = self._store.players.register(
            player, now(), program=program, invited=bool(invitation)
        )
        if token is None:
            raise Refusal("invitation_needed", "That invitation has been used.")
        return player, token

    def delete(self, player: Player) -> None:
        """The token goes last, so that the player can ask again if this is interrupted."""
        self._retire(player)
        self._store.players.delete(player.id)
        self._retire(player)  # Another of their devices may have joined a game meanwhile.

    def ban(self, player: Player) -> int:
        """Returns the number of games that were given up. It is safe to repeat."""
        self._store.players.update(player.id, status="banned")
        return self._retire(player)

    def unban(self, player: Player) -> None:
        if self._store.players.update(player.id, status=""):
            self._store.ratings.unhide(f"player:{player.id}")

    def require_open(self, player: Player) -> None:
        """Call this after taking a seat. A ban or a deletion marks the account and then looks for
        its games, so either that finds the seat or this finds the mark."""
        profile = self._store.players.profile(player.id)
        if profile is None or profile.status != "active":
            self._retire(player)
            raise Refusal("unauthorized", "This account has just been closed.")

    def _retire(self, player: Player) -> int:
        """Takes the player off the boards and out of their games, and counts those."""
        self._store.ratings.hide(f"player:{player.id}")
        self._matchmaker.withdraw(player)
        Tournaments(self._store).retire(player.id)
        own = self._unfinished([lists.played_by(player.id), lists.private_to(player.id)])
        invitations = self._unfinished([lists.inviting(player.id)])
        given_up = 0
        for game_id in [*own, *islice(invitations, MAX_INVITATIONS_DECLINED)]:
            try:
                given_up += bool(self._writer.apply(game_id, partial(_giving_up, player)).entries)
            except Refusal as refusal:
                if refusal.code == "busy":  # Any other refusal means that it has just ended.
                    raise
        return given_up

    def _unfinished(self, scopes: list[str]) -> Iterator[str]:
        page, beyond = self._store.lists.page, None
        while positions := page(scopes, GAMES_AT_ONCE, statuses=lists.UNFINISHED, beyond=beyond):
            yield from map(lists.game_at, positions)
            beyond = positions[-1]


def _giving_up(player: Player, game: Game, _: int) -> list[Event]:
    seat = game.seat_of(player.id)
    if game.status == "open":
        events = [] if game.invites(player.id) and seat is None else decide(game, Leave(player))
        left = after(game, events)
        return events + (decide(left, Decline(player)) if left.invites(player.id) else [])
    if game.is_bot_table:
        return decide(game, Abort(player))
    if is_decided(game):
        return []
    events = []
    if seat is not None and game.seats[seat].can_win:
        events += decide(game, Conclude())  # Nobody can resign while a deal waits to be scored.
        if (scored := after(game, events)).seats[seat].can_win:
            events += decide(scored, Play(seat, Resign()))
    left = after(game, events)
    return events + (decide(left, Abort(None)) if left.is_deserted else [])
