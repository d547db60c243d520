"""Names that can leave a signed record: what is signed is a commitment to each."""

import hmac
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from ..game import Json
from ..game.events import Entry, Event, Player
from . import claim as read
from .claim import Claim
from .comparison import shown
from .errors import Fault

NAMES_SINCE = 3  # The first `rules_version` whose logs hold commitments in place of names.
DELETED, WITHHELD = "Deleted player", "Name withheld"


def commitment_to_name(name: str, salt: bytes) -> bytes:
    return hmac.digest(salt, name.encode(), "sha256")


def player_of(event: Event) -> Player | None:
    player = getattr(event, "player", None)
    return player if isinstance(player, Player) else None


def with_player(entry: Entry, player: Player) -> Entry:
    event: Any = entry.event
    return entry._replace(event=replace(event, player=player))


def name_view(entry: Entry) -> Json | None:
    """The item of a record's `names` for this entry, if it commits to a name."""
    if (player := player_of(entry.event)) is None or player.commitment is None:
        return None
    salt = player.salt and player.salt.hex()
    return {"seq": entry.seq, "commitment": player.commitment.hex(), "salt": salt}


def without_names(events: list[Json], seqs: Container[int], first: int = 1) -> list[Json]:
    """Events from the `first` on, as they are signed. Those at `seqs` commit to a name."""
    return [
        event | {"player": _without("name", event["player"])} if seq in seqs else event
        for seq, event in enumerate(events, first)
    ]


def without_salts(names: Iterable[Json]) -> list[Json]:
    return [_without("salt", item) for item in names]


def has_names(record: Json) -> bool:
    """Whether its layout has `names`. A tournament's record knows players by their ids alone."""
    return record["format"] > 1 and "game" in record


def committed_players(record: Json) -> dict[int, Player]:
    """By `seq`, the players of a record's `names`. Raises a `Fault` at a false name."""
    if not has_names(record):
        return {}
    if not isinstance(items := record.get("names"), list):
        raise Fault(None, 'Its "names" is not a list.')
    players: dict[int, Player] = {}
    events, last = record["events"], 0
    for item in items:
        seq = item.get("seq") if isinstance(item, dict) else None
        if type(seq) is not int or not last < seq <= len(events):
            raise Fault(None, f'In its "names", {shown(item)} has no seq, or is out of order.')
        players[seq], last = _proved(Claim(seq, item), events[seq - 1]), seq
    return players


def _proved(item: Claim, event: Any) -> Player:
    if item.fields.keys() != {"seq", "commitment", "salt"}:
        raise item.fault('Its item in "names" must have just a seq, a commitment and a salt.')
    player = Claim.at_place(item.seq, event).read("player", read.player)
    commitment = item.read("commitment", read.bytes_in_hex)
    salt = item.read("salt", read.optional(read.bytes_in_hex))
    if salt is None and player.name not in (DELETED, WITHHELD):
        raise item.fault(f"The name {shown(player.name)} has no salt to prove it.")
    if salt is not None and commitment_to_name(player.name, salt) != commitment:
        raise item.fault(f"The name {shown(player.name)} is not the one that was committed to.")
    return Player(player.id, player.name, commitment, salt)


def _without(field: str, fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name != field}
