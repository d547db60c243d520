"""Everything that is kept in Redis. No other package knows a key."""

from .admin_log import AdminLog
from .archiving import Archiving
from .availability import Availability
from .blocks import Blocks
from .codes import Invitations
from .connection import ArchiveUnavailable, Connection, StoreFull, StoreUnavailable
from .data_version import DataVersion
from .due import DueGames
from .grants import Grants
from .heartbeats import Heartbeats
from .known_tokens import KnownTokens
from .lists import Lists
from .log import Log
from .name_index import NameIndex
from .notifications import Notifications
from .outbox import Outbox
from .played_names import PlayedNames
from .players import Players
from .public_keys import PublicKeys
from .rate_limits import RateLimits
from .ratings import Ratings
from .receipts import Receipts
from .reviews import Reviews
from .seeks import Seeks
from .tokens import Tokens
from .usage import Usage
from .webhooks import Webhooks

__all__ = ["ArchiveUnavailable", "Store", "StoreFull", "StoreUnavailable"]


class Store:
    """One Redis or one Redis Cluster. Raises `StoreUnavailable` if there is none at the URL."""

    def __init__(self, url: str) -> None:
        self.connection = Connection(url)
        self.log = Log(self.connection)
        self.receipts = Receipts(self.connection)
        self.availability = Availability(self.connection)
        self.archiving = Archiving(self.connection)
        self.due = DueGames(self.connection)
        self.lists = Lists(self.connection)
        self.notifications = Notifications(self.connection)
        self.players = Players(self.connection)
        self.name_index = NameIndex(self.connection, self.players)
        self.blocks = Blocks(self.connection, self.players)
        self.played_names = PlayedNames(self.connection)
        self.tokens = Tokens(self.connection)
        self.grants = Grants(self.connection, self.tokens)
        self.known_tokens = KnownTokens(self.connection)
        self.usage = Usage(self.connection)
        self.outbox = Outbox(self.connection)
        self.webhooks = Webhooks(self.connection, self.players)
        self.invitations = Invitations(self.connection)
        self.rate_limits = RateLimits(self.connection)
        self.ratings = Ratings(self.connection)
        self.reviews = Reviews(self.connection, self.log)
        self.seeks = Seeks(self.connection)
        self.admin_log = AdminLog(self.connection)
        self.public_keys = PublicKeys(self.connection)
        self.heartbeats = Heartbeats(self.connection)
        self.data_version = DataVersion(self.connection)

    def close(self) -> None:
        self.connection.close()
