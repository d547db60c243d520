"""The lists that a game is in, and reading a page of them from all partitions.

A list is a sorted set per partition, ordered by its members' text: `STATUS:VARIANT:POSITION`.
A position is a time and the game's id. So each filter is a range, whatever else the list holds.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..game import VARIANTS, Game
from . import keys
from .connection import Connection, Script

STATUSES = ("open", "active", "finished")
UNFINISHED = STATUSES[:2]
POSITION = re.compile(rf"[0-9a-f]{{12}}{keys.ID.pattern}")
EVERYBODY = "all"
JOINABLE = "joinable"  # Listed games with a seat that anybody may take.
SETTLE_MS = 400
"""A game is in the lists at most this long after the time of its end. Until then, one that ended
earlier than the last listed one can still appear."""

_LIST = Script("list", flags="no-writes")


class Listing(NamedTuple):
    scope: str
    member: str


def played_by(player_id: str) -> str:
    """The listed games in which a player has a seat."""
    return f"seated:{player_id}"


def private_to(player_id: str) -> str:
    """A player's unlisted games, and those that they created for others."""
    return f"private:{player_id}"


def inviting(player_id: str) -> str:
    return f"invited:{player_id}"


def waiting_for(player_id: str) -> str:
    return f"turn:{player_id}"


def going_on_without(player_id: str) -> str:
    """The unfinished games of which a player is out."""
    return f"out:{player_id}"


def bot_tables_of(player_id: str) -> str:
    """The unfinished tables of bots that a player created."""
    return f"bots:{player_id}"


def games_of(tournament_id: str) -> str:
    return f"fixtures:{tournament_id}"


def own_scopes(player_id: str) -> list[str]:
    return [played_by(player_id), private_to(player_id), inviting(player_id)]


def listings_of(game: Game) -> frozenset[Listing]:
    """Finished games are in the order of their ends, all others in that of their creation."""
    at = game.updated_at if game.status == "finished" else game.created_at
    member = member_for(game.status, game.variant.name, at, game.id)
    return frozenset([Listing(scope, member) for scope in _scopes_of(game)])


def position_at(at: int) -> str:
    """The position just before all games of that time."""
    return f"{max(at, 0):012x}"


def time_at(position: str) -> int:
    return int(position[:12], 16)


def game_at(position: str) -> str:
    """The id in a position, or in a whole member."""
    return position[-16:]


def member_for(status: str, variant: str, at: int, game_id: str) -> str:
    return f"{status[0]}:{variant}:{position_at(at)}{game_id}"


def _scopes_of(game: Game) -> Iterator[str]:
    listed, creator = game.created.listed, game.created.creator
    joinable = game.status == "open" and not game.called_off
    if listed and (joinable or game.status != "open"):
        yield EVERYBODY
    if listed and joinable and any(not (seat.taken or seat.reserved_for) for seat in game.seats):
        yield JOINABLE
    if creator and (game.is_bot_table or game.is_deserted) and game.status != "finished":
        yield bot_tables_of(creator)
    if fixture := game.created.fixture:
        yield games_of(fixture.tournament)
    if creator and game.seat_of(creator) is None:
        yield private_to(creator)
    for seat in game.seats:
        if seat.player:
            yield played_by(seat.player.id) if listed else private_to(seat.player.id)
            if seat.out_after and game.status != "finished":
                yield going_on_without(seat.player.id)
        elif seat.reserved_for and joinable:
            yield inviting(seat.reserved_for)
    if game.turn is not None and (person := game.seats[game.turn].person):
        yield waiting_for(person.id)


class Lists:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection

    def holds(self, scope: str, variant: str, ends: Sequence[tuple[str, int]]) -> list[bool]:
        """Whether a list has each of these finished games, given by id and the time of the end."""
        commands = [
            (
                "ZSCORE",
                keys.game_list(keys.partition_of(id_), scope),
                member_for("finished", variant, at, id_),
            )
            for id_, at in ends
        ]
        return [score is not None for score in self._redis.call_all(commands)]

    def page(
        self,
        scopes: Sequence[str],
        limit: int,
        *,
        statuses: Iterable[str] = STATUSES,
        variant: str | None = None,
        beyond: str | None = None,
        newest_first: bool = True,
    ) -> list[str]:
        """The positions of up to `limit` games that are in any of these lists.

        With no `variant`, the games of one whose package is missing are left out.
        """
        variants = [variant] if variant else VARIANTS
        shares = self._redis.run_all(
            _LIST,
            [
                [keys.game_list(partition, scope) for scope in scopes]
                for partition in keys.PARTITIONS
            ],
            "newest" if newest_first else "oldest",
            beyond or ("~" if newest_first else ""),
            limit,
            *[f"{status[0]}:{name}:" for status in statuses for name in variants],
        )
        return sorted(set(b" ".join(shares).decode().split()), reverse=newest_first)[:limit]
