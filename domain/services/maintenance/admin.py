"""The operator's acts. Each is safe to repeat, and is logged unless it had been done already.

An act is logged before it is done, so that none goes unlogged if it is interrupted.
"""

import re
from collections.abc import Sequence
from contextlib import closing

from ...game import Game, Refusal
from ...game.commands import Abort
from ...game.events import Player
from ...store import Store
from ...store.admin_log import Kind
from ...store.codes import invited_id
from ...store.players import Profile
from ...store.rating_draft import RatingDraft
from ...tournament import Tournament
from ..accounts import Accounts
from ..limits import NO_LIMITS
from ..lobby import Lobby
from ..matchmaking import Matchmaker
from ..progress import Progress
from ..tournaments import Tournaments
from ..write_path import WritePath, now
from .rerate import Rerating


def accounts_in(store: Store) -> Accounts:
    writer = WritePath(store)
    return Accounts(store, writer, Matchmaker(store, writer, Lobby(store, writer, NO_LIMITS)))


class Admin:
    def __init__(self, store: Store, reason: str = "") -> None:
        self._store, self._reason = store, reason
        self._accounts, self._writer = accounts_in(store), WritePath(store)

    def ban(self, profile: Profile) -> int:
        """Returns the number of games that were given up."""
        if _existing(profile).status != "banned":
            self._log("ban", profile.player.id, [profile.player])
        return self._accounts.ban(profile.player)

    def unban(self, profile: Profile) -> None:
        if _existing(profile).status == "banned":
            self._log("unban", profile.player.id, [profile.player])
        self._accounts.unban(profile.player)

    def rename(self, profile: Profile, name: str) -> None:
        player = _existing(profile).player
        if name != player.name:
            self._log("rename", player.id, [player, Player(player.id, name)])
            self._store.players.update(player.id, name=name)

    def delete(self, profile: Profile) -> None:
        if profile.status != "deleted":
            self._log("delete", profile.player.id, [profile.player])
        self._accounts.delete(profile.player)

    def recover(self, profile: Profile) -> str:
        """A recovery code, in place of the player's own."""
        player = _existing(profile).player
        if profile.status == "banned":
            raise Refusal("forbidden", f"The account {player.id} is banned. Unban it first.")
        self._log("recover", player.id, [player])
        if not (code := self._store.tokens.offer_recovery_code(player.id, now())):
            raise Refusal("not_found", f"The account {player.id} has just been deleted.")
        return code

    def abort(self, game: Game) -> None:
        if game.called_off == "aborted":
            return
        if game.status == "finished" or game.called_off:
            detail = f"Game {game.id} is over. To undo what it did to ratings, void it."
            raise Refusal("game_not_active", detail)
        self._log("abort", game.id, _players_of(game))
        self._writer.execute(game.id, Abort(None))

    def cancel(self, tournament: Tournament) -> None:
        if tournament.cancelled:
            return
        if tournament.is_over:
            raise Refusal("tournament_not_open", f"Tournament {tournament.id} is over.")
        concerned = [tournament.created.organiser, *tournament.entrants]
        profiles = self._store.players.profiles(concerned).values()
        self._log("cancel", tournament.id, [profile.player for profile in profiles])
        Tournaments(self._store).call_off(tournament.id)

    def void(self, games: Sequence[Game], progress: Progress) -> int:
        """Voids all of these games, or none. Returns how many were not void before."""
        for game in games:
            if game.status != "finished":
                detail = f"Game {game.id} has not finished. To end it with no result, abort it."
                raise Refusal("game_not_finished", detail)
        voided, tournaments = 0, Tournaments(self._store)
        for game in games:
            if not self._store.ratings.is_void(game.id):
                self._log("void", game.id, _players_of(game))
                self._store.ratings.void(game.id)
                voided += 1
            tournaments.record(game)
        with closing(RatingDraft(self._store.connection)) as draft:
            Rerating(self._store, self._writer.games, draft).run(progress)
        return voided

    def invite(self, expires_at: int) -> str:
        """Logged afterwards, which is still before anybody has seen the code."""
        code = self._store.invitations.create(expires_at)
        self._log("invite", invited_id(code), [])
        return code

    def _log(self, kind: Kind, target: str, concerned: Sequence[Player]) -> None:
        known = self._store.played_names.of
        aliases = [Player(each.id, name) for each in concerned for name in known(each.id).names]
        reason = _without_names(self._reason, [*concerned, *aliases])
        self._store.admin_log.record(kind, target, reason, now())


def _players_of(game: Game) -> list[Player]:
    return [seat.player for seat in game.seats if seat.player]


def _existing(profile: Profile) -> Profile:
    if profile.status == "deleted":
        raise Refusal("not_found", f"The account {profile.player.id} has been deleted.")
    return profile


def _without_names(reason: str, players: Sequence[Player]) -> str:
    """Ids take the place of names, because the log outlasts an account that is deleted."""
    longest_first = sorted(players, key=lambda player: -len(player.name))
    names = "|".join(f"({re.escape(player.name)})" for player in longest_first)

    def id_of(match: re.Match[str]) -> str:
        return f"player:{longest_first[(match.lastindex or 1) - 1].id}"

    return re.sub(rf"(?ai)(?<!\w)(?u:{names})(?!\w)", id_of, reason) if players else reason
