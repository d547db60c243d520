"""What the routes of one API process share."""

from rommi.domain.services.accounts import Accounts
from rommi.domain.services.lobby import Lobby
from rommi.domain.services.matchmaking import Matchmaker
from rommi.domain.services.tournaments import Tournaments
from rommi.domain.services.write_path import WritePath
from rommi.domain.store import Store

from . import metrics
from .current_names import CurrentNames
from .http.fair_share import FairShare
from .settings import ApiSettings
from .streams.hub import Hub


class Services:
    def __init__(self, store: Store, settings: ApiSettings) -> None:
        self.store = store
        self.settings = settings
        limits = settings.limits.games
        self.writer = WritePath(
            store, on_conflict=metrics.CONFLICTS.inc, storage_mb=limits.storage_mb
        )
        self.games = self.writer.games
        self.lobby = Lobby(store, self.writer, limits)
        self.matchmaker = Matchmaker(store, self.writer, self.lobby)
        self.accounts = Accounts(store, self.writer, self.matchmaker)
        self.tournaments = Tournaments(store, limits)
        self.names = CurrentNames(store.players)
        self.fair_share = FairShare()
        self.hub = Hub(store.notifications)
