"""Carrying a backup's deletions, and the operator's acts in it, into a store that has data."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ...game import Refusal
from ...game.commands import Abort
from ...store import Store
from ...store.admin_log import Act
from ...store.backup import BackupStore, StoredPlayer
from ...store.players import Profile
from ..game_cache import GameCache
from ..maintenance.admin import accounts_in
from ..maintenance.lookup import closed_accounts
from ..maintenance.stored_logs import Damaged, expecting_damage
from ..tournaments import Tournaments
from ..write_path import WritePath

_SUBJECTS = {
    "ban": "status",
    "unban": "status",
    "rename": "name",
    "abort": "end",
    "cancel": "cancellation",
}


class Merge:
    """A deletion on either side holds. Of two acts about the same thing, the later one holds.

    The backup's acts have to join the store's log last: until then, a second run can tell which
    of them are still to be done.
    """

    def __init__(self, store: Store, backups_acts: Iterable[Act]) -> None:
        self._store, self._accounts = store, accounts_in(store)
        self._ours, theirs = _latest_times(store.admin_log), _latest_times(backups_acts)
        self._newer = {subject for subject, at in theirs.items() if at > self._ours.get(subject, 0)}
        self.changed: list[tuple[str, str]] = []  # What was done, and to whom or what.

    def add_players(self, players: Sequence[StoredPlayer]) -> int:
        present = self._store.players.profiles([player.id for player in players])
        for theirs in players:
            if (ours := present.get(theirs.id)) and ours.status != "deleted":
                self._update(ours, theirs)
        return BackupStore(self._store.connection).add_players(players)

    def end_games(self) -> None:
        """Either side may have unfinished games that the other side's acts have ended."""
        writer = WritePath(self._store)
        for game_id in self._targets("end"):
            with suppress(Damaged), expecting_damage(), suppress(Refusal):
                writer.execute(game_id, Abort(None))
                self.changed.append(("Aborted game", game_id))
        for profile in closed_accounts(self._store):
            close = self._accounts.ban if profile.status == "banned" else self._accounts.delete
            with suppress(Damaged), expecting_damage():  # The rebuild has named a damaged game.
                close(profile.player)

    def amend_tournaments(self) -> None:
        """Either side may have tournaments that the other has cancelled, or voided a game of."""
        tournaments, games = Tournaments(self._store), GameCache(self._store)
        for tournament_id in self._targets("cancellation"):
            with suppress(Damaged), expecting_damage(), suppress(Refusal):
                if not tournaments.load(tournament_id).is_over:
                    tournaments.call_off(tournament_id)
                    self.changed.append(("Cancelled tournament", tournament_id))
        for voided in BackupStore(self._store.connection).voided_games():
            with suppress(Damaged), expecting_damage():
                if (game := games.find(voided.id)) and game.status == "finished":
                    tournaments.record(game)

    def _targets(self, wanted: str) -> list[str]:
        return [target for subject, target in {*self._ours, *self._newer} if subject == wanted]

    def _update(self, ours: Profile, theirs: StoredPlayer) -> None:
        players, status = self._store.players, ("status", theirs.id)
        if theirs.status == "deleted":
            players.delete(theirs.id)
            self.changed.append(("Deleted player", theirs.id))
            return
        if theirs.status == "banned" and (status in self._newer or status not in self._ours):
            if ours.status != "banned":
                players.update(theirs.id, status="banned")
                self.changed.append(("Banned player", theirs.id))
        elif status in self._newer:
            self._accounts.unban(ours.player)
            if ours.status == "banned":
                self.changed.append(("Unbanned player", theirs.id))
        if ("name", theirs.id) in self._newer and theirs.name and theirs.name != ours.player.name:
            players.update(theirs.id, name=theirs.name)
            self.changed.append(("Renamed player", theirs.id))


def _latest_times(acts: Iterable[Act]) -> dict[tuple[str, str], int]:
    return {(_SUBJECTS[act.act], act.target): act.at for act in acts if act.act in _SUBJECTS}
