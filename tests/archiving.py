"""Moving a stopped store's games to its archive, with no worker."""

from rommi.workers.archiver import Archiver


def archive_all(location, after_seconds=0):
    archiver = Archiver(location.store, location.store.log.archive, after_seconds)
    while archiver.move_some():
        pass


def archived(location):
    return {each for each in location.store.log.game_ids() if location.store.log.is_archived(each)}
