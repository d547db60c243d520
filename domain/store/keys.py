"""Every key's name. Keys that one script touches share a hash tag, so a cluster can hold them."""

import re
import secrets
import zlib
from base64 import b32encode
from functools import lru_cache

PARTITIONS = range(32)
CACHED_NAMES = 4096
ID = re.compile(r"[a-z0-9]{16}")
TOURNAMENT_PREFIX = "t0"  # Base32 has no 0, so no game's id begins like this.

SIGNING_KEYS = "rommi:{server}:keys"
API_BEATS = "rommi:{server}:api"
OUTAGES = "rommi:{server}:outages"
RATING_ORDER = "rommi:{ratings}:order"
RATINGS = "rommi:{ratings}:players"
RATINGS_REBUILDER = "rommi:{ratings}:rebuilder"
RATING_HISTORY = "rommi:{ratings}:history"
BOARD_SHIFTS = "rommi:{ratings}:shifts"
UNRATED = "rommi:{ratings}:unrated"
VOIDED = "rommi:{ratings}:voided"
OFF_THE_BOARDS = "rommi:{ratings}:hidden"
INVITATIONS = "rommi:{server}:invitations"
ADMIN_LOG = "rommi:{server}:acts"
INDEX_VERSION = "rommi:{server}:indexes"
DATA_VERSION = "rommi:{server}:version"
MARK = "rommi:{server}:mark"
ARCHIVE = "rommi:{server}:archive"
OUTSIDE_VARIANTS = "rommi:{server}:variants"
REVIEWS_DUE = "rommi:{server}:reviews"
REVIEW_REQUESTS = "rommi:{server}:review_requests"
SEEKS = "rommi:{seeks}:seekers", "rommi:{seeks}:queue", "rommi:{seeks}:expiry"


def id_from(material: bytes) -> str:
    return b32encode(material[:10]).decode().lower()


def new_id() -> str:
    return id_from(secrets.token_bytes(10))


def tournament_id(any_id: str) -> str:
    return TOURNAMENT_PREFIX + any_id[len(TOURNAMENT_PREFIX) :]


def kind_of(log_id: str) -> str:
    """Games and tournaments share the due sets and the channels, so an id tells which it is."""
    return "tournament" if log_id.startswith(TOURNAMENT_PREFIX) else "game"


@lru_cache(maxsize=CACHED_NAMES)
def partition_of(name: str) -> int:
    return zlib.crc32(name.encode()) % len(PARTITIONS)


@lru_cache(maxsize=CACHED_NAMES)
def in_partition(partition: int, name: str) -> str:
    return f"rommi:{{{partition}}}:{name}"


def owned_by(owner: str, name: str) -> str:
    """A key in the partition of a game or a player."""
    return f"rommi:{{{partition_of(owner)}}}:{name}"


@lru_cache(maxsize=CACHED_NAMES)
def log(log_id: str) -> str:
    return owned_by(log_id, f"{kind_of(log_id)}:{log_id}")


def snapshot(game_id: str) -> str:
    return owned_by(game_id, f"snapshot:{game_id}")


def checkpoints(game_id: str) -> str:
    return owned_by(game_id, f"checkpoints:{game_id}")


def review(game_id: str) -> str:
    return owned_by(game_id, f"review:{game_id}")


def review_tries(game_id: str) -> str:
    return owned_by(game_id, f"review_tries:{game_id}")


def log_draft(game_id: str) -> str:
    """A new name each time, so that two processes never write to one draft."""
    return owned_by(game_id, f"draft:{game_id}:{new_id()}")


def receipts(game_id: str, bucket: int) -> str:
    return owned_by(game_id, f"receipts:{game_id}:{bucket}")


def old_receipt(game_id: str, request: str) -> str:
    return owned_by(game_id, f"receipt:{request}")


@lru_cache(maxsize=CACHED_NAMES)
def player(player_id: str) -> str:
    return owned_by(player_id, f"player:{player_id}")


def names(partition: int) -> str:
    return in_partition(partition, "names")


def player_and_index(partition: int, player_id: str) -> list[str]:
    """The keys of a script that uses names.lua."""
    return [
        in_partition(partition, each) for each in (f"player:{player_id}", "names", "search_keys")
    ]


def usage(player_id: str) -> str:
    return owned_by(player_id, f"usage:{player_id}")


def device_code(code_hash: str) -> str:
    return owned_by(code_hash, f"code:{code_hash}")


def grants(player_id: str) -> str:
    return owned_by(player_id, f"grants:{player_id}")


def rate_limits(owner: str) -> str:
    """The token buckets of all players and addresses in this owner's partition."""
    return owned_by(owner, "allowances")


def game_list(partition: int, scope: str) -> str:
    return in_partition(partition, f"list:{scope}")


def due(partition: int, lane: str) -> str:
    return in_partition(partition, f"due:{lane}")


def transfers(partition: int) -> str:
    return in_partition(partition, "transfers")


def leases(partition: int) -> str:
    return in_partition(partition, "leases")


def claims(partition: int) -> str:
    return in_partition(partition, "claims")


def failures(partition: int) -> str:
    return in_partition(partition, "failures")


def outbox(partition: int) -> str:
    return in_partition(partition, "outbox")


def notices(player_id: str) -> str:
    return owned_by(player_id, f"notices:{player_id}")


def webhooks_due(partition: int) -> str:
    return in_partition(partition, "webhooks")


def game_channel(game_id: str) -> str:
    return f"rommi:news:game:{game_id}"


def player_channel(player_id: str) -> str:
    return f"rommi:news:player:{player_id}"


def token_channel(player_id: str) -> str:
    return f"rommi:news:token:{player_id}"


def work_channel(partition: int) -> str:
    return in_partition(partition, "work")


def leaderboard(variant: str) -> str:
    return f"rommi:{{ratings}}:board:{variant}"


def heartbeat(role: str) -> str:
    return f"rommi:{{server}}:alive:{role}"
