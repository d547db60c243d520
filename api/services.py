"""What the routes of one API process share."""

from rommi.domain.services.accounts import Accounts
from rommi.domain.services.lobby import GameLimits, Lobby
from rommi.domain.services.matchmaking import Matchmaker
from rommi.domain.services.write_path import WritePath
from rommi.domain.store import Store

from . import metrics
from .current_names import CurrentNames
from .settings import ApiSettings
from .streams.hub import Hub


class Services:
    def __init__(self, store: Store, settings: ApiSettings) -> None:
        self.store = store
        self.settings = settings
        self.writer = WritePath(store, on_conflict=metrics.CONFLICTS.inc)
        self.games = self.writer.games
        limits = GameLimits(settings.limits.unfinished_games, settings.limits.bot_tables)
        self.lobby = Lobby(store, self.writer, limits)
        self.matchmaker = Matchmaker(store, self.writer, self.lobby)
        self.accounts = Accounts(store, self.writer, self.matchmaker)
        self.names = CurrentNames(store.players)
        self.hub = Hub(store.notifications)
