"""Adding to a store whatever a backup has and the store lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from rommi.domain.audit import SigningKey
from rommi.domain.game.events import Entry
from rommi.domain.maintenance.rebuild import Rebuild
from rommi.domain.maintenance.stored_logs import Damaged, expecting_damage, replayed, whole_log
from rommi.domain.store import Store, keys
from rommi.domain.store.log import NO_END
from rommi.domain.store.transfer import StoredReceipt, Transfer, batches
from rommi.domain.write_path import now

from ..server.data_folder import DataFolder
from . import backup_file as parts
from .backup_file import BackupReader, Line, Part
from .terminal import Terminal, counted


@dataclass
class Tally:
    added: int = 0
    skipped: int = 0


def check_whole(file: BackupReader, terminal: Terminal) -> SigningKey | None:
    """Read all that a restore will. Returns the backup's signing key, if it has one."""
    small: list[Part[Any]] = [parts.PUBLIC_KEYS, parts.PLAYERS, parts.RECEIPTS, parts.RATING_ORDER]
    for part in small:
        for _ in _lines("Checking", file, part, terminal):
            pass
    for stored in _lines("Checking", file, parts.GAMES, terminal):
        try:
            with expecting_damage():
                replayed(stored.id, stored.entries())
        except Damaged as damage:
            raise file.damaged(f"Game {stored.id}: {damage}") from None
    texts = list(file.read(parts.SIGNING_KEY))
    try:
        return SigningKey.from_text(texts[0]) if texts else None
    except ValueError:
        raise file.damaged("Its signing key is damaged.") from None


def restore_key(key: SigningKey, folder: DataFolder, terminal: Terminal) -> None:
    if not folder.key_file.exists():
        folder.adopt_key(key)
        terminal.say(f"Restored the signing key {key.key_id} to {folder.key_file}.")
    elif folder.signing_key().key_id != key.key_id:
        terminal.say(f"Skipped the signing key {key.key_id}: {folder.key_file} has another.")


class Restore:
    def __init__(self, file: BackupReader, store: Store, terminal: Terminal) -> None:
        self._file, self._store, self._terminal = file, store, terminal
        self._transfer = Transfer(store.connection)
        self._agreed_up_to: dict[int, int] = {}  # By partition, where stored games differ.
        self.tallies = {thing: Tally() for thing in ("game", "player", "public key", "receipt")}

    def run(self) -> None:
        """Each part comes after those that it refers to, so a server can run meanwhile."""
        transfer = self._transfer
        self._add("public key", self._lines(parts.PUBLIC_KEYS), transfer.add_public_keys)
        self._add("player", self._lines(parts.PLAYERS), transfer.add_players)
        self._add_games()
        self._add("receipt", self._live_receipts(), transfer.add_receipts)
        Rebuild(self._store, self._terminal).run(self._file.read(parts.RATING_ORDER))

    def _add(self, thing: str, lines: Iterable[Line], add: Callable[[Sequence[Line]], int]) -> None:
        for batch in batches(lines):
            added = add(batch)
            self.tallies[thing].added += added
            self.tallies[thing].skipped += len(batch) - added

    def _add_games(self) -> None:
        for stored in self._lines(parts.GAMES):
            entries = stored.entries()
            if self._transfer.add_game(entries, replayed(stored.id, entries).game):
                self.tallies["game"].added += 1
            else:
                self.tallies["game"].skipped += 1
                self._compare(stored.id, entries)

    def _compare(self, game_id: str, entries: list[Entry]) -> None:
        try:
            present = whole_log(self._store, game_id)
        except Damaged:
            present = []
        pairs = zip(present, entries, strict=False)
        agreed = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if agreed < len(entries):
            partition = keys.partition_of(game_id)
            self._agreed_up_to[partition] = min(agreed, self._agreed_up_to.get(partition, NO_END))
            self._terminal.say(
                f"Skipped game {game_id}: it is there already, but has only {agreed:,} "
                f"of the backup's {counted(len(entries), 'event')}."
            )

    def _live_receipts(self) -> Iterator[StoredReceipt]:
        """A receipt names only its partition. One for events that were skipped would have the
        server acknowledge a move that it does not have, so any that might be is left out."""
        for receipt in self._lines(parts.RECEIPTS):
            agreed = self._agreed_up_to.get(receipt.partition, NO_END)
            if receipt.expires_at > now() and receipt.last_seq <= agreed:
                yield receipt

    def _lines(self, part: Part[Line]) -> Iterator[Line]:
        return _lines("Restoring", self._file, part, self._terminal)


def _lines(doing: str, file: BackupReader, part: Part[Line], terminal: Terminal) -> Iterator[Line]:
    title = f"{doing} {part.name.replace('_', ' ')}"
    return terminal.through(title, file.read(part), file.count(part))
