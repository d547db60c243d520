"""Adding to a store whatever a backup has and the store lacks."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import msgspec

from ...audit import SigningKey
from ...batches import batches
from ...game.events import Entry
from ...plain_text import counted
from ...store import Store, keys, packing
from ...store.backup import BackupStore, StoredGame, StoredReceipt, StoredTournament
from ...store.log_reader import NO_END
from ..maintenance.rebuild import Rebuild
from ..maintenance.stored_logs import (
    Damaged,
    expecting_damage,
    replayed,
    replayed_tournament,
    stored_entries,
)
from ..progress import Progress
from ..write_path import now
from . import backup_file as parts
from .backup_file import BackupReader, Line, Part
from .merge import Merge


@dataclass
class Tally:
    added: int = 0
    skipped: int = 0


def check_whole(file: BackupReader, progress: Progress) -> SigningKey | None:
    """Read all that a restore will. Returns the backup's signing key, if it has one."""
    small: list[Part[Any]] = [parts.PUBLIC_KEYS, parts.PLAYERS, parts.RECEIPTS, parts.RATING_ORDER]
    for part in [*small, parts.ADMIN_LOG, parts.VOIDED_GAMES, parts.INVITATIONS]:
        for _ in _lines("Checking", file, part, progress):
            pass
    for game in _lines("Checking", file, parts.GAMES, progress):
        _check_log(file, "game", game, replayed)
    for tournament in _lines("Checking", file, parts.TOURNAMENTS, progress):
        _check_log(file, "tournament", tournament, replayed_tournament)
    texts = deque(file.read(parts.SIGNING_KEY), maxlen=1)
    try:
        return SigningKey.from_text(texts[0]) if texts else None
    except ValueError:
        raise file.damaged("Its signing key is damaged.") from None


def _check_log(
    file: BackupReader,
    kind: str,
    stored: StoredGame | StoredTournament,
    replay: Callable[[str, Iterable[Entry]], object],
) -> None:
    try:
        with expecting_damage():
            packing.check_size(stored.log)
            replay(stored.id, stored.entries())
    except Damaged as damage:
        raise file.damaged(f"{kind.title()} {stored.id}: {damage}") from None


class Restore:
    def __init__(self, file: BackupReader, store: Store, progress: Progress) -> None:
        self._file, self._store, self._progress = file, store, progress
        self._backup_store = BackupStore(store.connection)
        self._agreed_up_to: dict[int, int] = {}  # By partition, where stored games differ.
        always = {thing: Tally() for thing in ("game", "player", "public key", "receipt")}
        self.tallies = defaultdict(Tally, always)

    def run(self) -> None:
        """Each part comes after those that it refers to, so a server can run meanwhile."""
        backup_store, merge = (
            self._backup_store,
            Merge(self._store, self._file.read(parts.ADMIN_LOG)),
        )
        self._add("public key", self._lines(parts.PUBLIC_KEYS), backup_store.add_public_keys)
        self._add("player", self._lines(parts.PLAYERS), merge.add_players)
        self._add("invitation", self._lines(parts.INVITATIONS), backup_store.add_invitations)
        # Before the games, or a worker could rate one of these.
        self._add("voided game", self._lines(parts.VOIDED_GAMES), backup_store.add_voided_games)
        self._add_games()
        self._add_tournaments()
        self._add("receipt", self._live_receipts(), backup_store.add_receipts)
        Rebuild(self._store, self._progress).run(self._file.read(parts.RATING_ORDER))
        merge.end_games()
        merge.amend_tournaments()
        self._add("logged act", self._lines(parts.ADMIN_LOG), self._store.admin_log.add)
        for done, target in merge.changed:
            self._progress.say(f"{done} {target}.")

    def _add(self, thing: str, lines: Iterable[Line], add: Callable[[Sequence[Line]], int]) -> None:
        for batch in batches(lines):
            added = add(batch)
            self.tallies[thing].added += added
            self.tallies[thing].skipped += len(batch) - added

    def _add_games(self) -> None:
        for stored in self._lines(parts.GAMES):
            game = replayed(stored.id, stored.entries()).game
            if self._backup_store.add_game(stored, game):
                self.tallies["game"].added += 1
            else:
                self.tallies["game"].skipped += 1
                if not self._agrees(stored, game.version):
                    continue
            with suppress(Damaged), expecting_damage():  # A damaged review stays, as a log does.
                if stored.review and not self._store.reviews.get(stored.id):
                    self._store.reviews.put(stored.id, msgspec.json.encode(stored.review))

    def _add_tournaments(self) -> None:
        for stored in self._lines(parts.TOURNAMENTS):
            if self._backup_store.add_tournament(stored):
                self.tallies["tournament"].added += 1
            else:
                self.tallies["tournament"].skipped += 1
                self._agrees(stored, sum(1 for _ in stored.entries()))

    def _agrees(self, stored: StoredGame | StoredTournament, length: int) -> bool:
        """Whether the store has all of these events. If not, the log is named."""
        pairs = zip(stored.entries(), stored_entries(self._store, stored.id), strict=False)
        agreed = 0
        with suppress(Damaged):
            agreed = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if agreed < length:
            partition = keys.partition_of(stored.id)
            self._agreed_up_to[partition] = min(agreed, self._agreed_up_to.get(partition, NO_END))
            self._progress.say(
                f"Skipped {keys.kind_of(stored.id)} {stored.id}: it is there already, "
                f"but has only {agreed:,} of the backup's {counted(length, 'event')}."
            )
        return agreed == length

    def _live_receipts(self) -> Iterator[StoredReceipt]:
        """A receipt names only its partition. One for events that were skipped would have the
        server acknowledge a move that it does not have, so any that might be is left out."""
        for receipt in self._lines(parts.RECEIPTS):
            agreed = self._agreed_up_to.get(receipt.partition, NO_END)
            if receipt.expires_at > now() and receipt.last_seq <= agreed:
                yield receipt

    def _lines(self, part: Part[Line]) -> Iterator[Line]:
        return _lines("Restoring", self._file, part, self._progress)


def _lines(doing: str, file: BackupReader, part: Part[Line], progress: Progress) -> Iterator[Line]:
    title = f"{doing} {part.name.replace('_', ' ')}"
    return progress.through(title, file.read(part), file.count(part))
