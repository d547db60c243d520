"""A store and its archive belong together: neither is whole without the other.

The store notes the archive's id before the first game moves, and then the game that moved last.
So an archive that is missing, new, another's or an older copy is noticed. So is a store that is an
older copy, because it lacks the end of the archive's last game.
"""

from contextlib import suppress

from ..batches import batches
from ..store import ArchiveUnavailable, Store
from .archive import Archive
from .errors import ArchiveUnusable, WrongArchive

GO_ON_WITHOUT = (
    "If it is lost, run `rommi rebuild --salvage` to go on without the games that are missing, "
    "and then `rommi restore` a backup to add those that it has."
)


def check(store: Store, archive: Archive | None) -> str | None:
    """Raise `WrongArchive` unless the two belong together. Returns the archive's id, if any."""
    identity = _require_stores_games(store, archive)
    if not (archive and identity and (last := archive.database.last_to_end())):
        return identity
    # Redis is asked last, because a store is paired, and a log packed, before the game moves.
    if store.archiving.pairing().archive and store.log.is_packed(last):
        return identity
    raise WrongArchive(
        f"The archive at {archive.location} has games of which this store knows nothing. "
        "If they belong in it, `rommi restore` a backup or run `rommi rebuild`. "
        "If not, use an empty archive."
    )


def check_if_there(store: Store, archive: Archive | None) -> None:
    """For work that may not need the archive, and fails later if it does."""
    with suppress(ArchiveUnavailable):
        check(store, archive)


def pair(store: Store, archive: Archive) -> None:
    """Make the archive ready for games of this store, or raise `WrongArchive`."""
    identity = check(store, archive) or _created(archive)
    if store.archiving.pair(identity) != identity:
        check(store, archive)
    archive.database.migrate()


def adopt(store: Store, archive: Archive | None) -> None:
    """Tell the store of every archived game that it lacks, as after the loss of Redis's data."""
    identity = _require_stores_games(store, archive)
    if archive and identity and (last := archive.database.last_to_end()):
        store.archiving.pair(identity)
        if not (store.archiving.pairing().latest and store.log.is_archived(last)):  # Out of date.
            store.archiving.note_latest(last)
        for markers in archive.database.markers():
            store.archiving.add_markers(markers)


def salvage(store: Store, archive: Archive | None) -> int:
    """Have the store forget its archive, and the games that this one lacks. Returns how many."""
    database = archive.database if archive and _identity(archive) else None
    lost = 0
    for game_ids in batches(store.log.game_ids()):
        archived = [each for each in game_ids if store.log.is_archived(each)]
        lost += store.archiving.remove_markers(database.lacking(archived) if database else archived)
    store.archiving.unpair()
    return lost


def _require_stores_games(store: Store, archive: Archive | None) -> str | None:
    """Raise `WrongArchive` unless it has what the store has moved. Returns its id, if any."""
    pairing, identity = store.archiving.pairing(), _identity(archive) if archive else None
    if pairing.archive is None:
        return identity
    if archive is None:
        raise WrongArchive(
            "This store has moved games to an archive, and none is set. "
            f"Set ROMMI_ARCHIVE_URL to it. {GO_ON_WITHOUT}"
        )
    if identity != pairing.archive:
        fault = "is another one" if identity else "is missing or empty"
    elif pairing.latest and archive.database.lacking([pairing.latest]):
        fault = "lacks the latest of them"
    else:
        return identity
    raise WrongArchive(
        f"This store has moved games to an archive, and the one at {archive.location} {fault}. "
        f"Put the right one back, or set ROMMI_ARCHIVE_URL to it. {GO_ON_WITHOUT}"
    )


def _created(archive: Archive) -> str:
    try:
        return archive.database.create()
    except ArchiveUnavailable:
        if identity := _identity(archive):  # Another archiver was quicker.
            return identity
        raise


def _identity(archive: Archive) -> str | None:
    """A server whose file is yet to be made starts without importing SQLAlchemy."""
    if file := archive.location.file:
        archive.close()  # Another file may have been put in its place.
        if not file.exists():
            return None
    try:
        return archive.database.identity()
    except ArchiveUnusable as error:
        advice = f"Put a whole copy in its place, or else move it away. {GO_ON_WITHOUT}"
        raise WrongArchive(f"{error} {advice if file else 'Check ROMMI_ARCHIVE_URL.'}") from None
