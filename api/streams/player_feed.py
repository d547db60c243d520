"""The notices of a player's stream: invitations, starts, turns and ends."""

from collections import deque
from collections.abc import Set

import orjson

from rommi.domain.game import Game, Json
from rommi.domain.store import keys, lists

from ..services import Services
from .feeds import Feed
from .hub import ANYTHING

MOST_GAMES_FOLLOWED = 2000
ENDS_REMEMBERED = 256

Fact = tuple[str, tuple[int, ...]]
"""A notice's type, and what distinguishes it from others of that type in the same game."""


class PlayerFeed(Feed):
    """Compares a player's games with what the stream has already said about them."""

    def __init__(self, services: Services, player_id: str) -> None:
        self._services = services
        self._player_id = player_id
        self._told: dict[str, list[Fact]] = {}
        self._ended: deque[str] = deque(maxlen=ENDS_REMEMBERED)
        self._connecting = True

    def messages(self, subjects: Set[str]) -> bytes:
        game_ids = {subject for subject in subjects if keys.ID.fullmatch(subject)}
        if ANYTHING in subjects:
            game_ids |= self._told.keys() | self._unfinished()
        games = [game for each in game_ids if (game := self._services.games.find(each))]
        notices = [notice for game in games for notice in self._notices(game)]
        self._connecting = False
        return b"".join(
            b"event: %b\ndata: %b\n\n" % (each["type"].encode(), orjson.dumps(each))
            for each in notices
        )

    def _unfinished(self) -> set[str]:
        """Each list has a bound of its own, so that invitations cannot crowd out own games."""
        page = self._services.store.lists.page
        return {
            lists.game_at(position)
            for scope in (lists.waiting_for(self._player_id), *lists.own_scopes(self._player_id))
            for position in page([scope], MOST_GAMES_FOLLOWED, statuses=lists.UNFINISHED)
        }

    def _notices(self, game: Game) -> list[Json]:
        if game.id in self._ended:  # A poll can find an end before its notification comes.
            return []
        facts, told = self._facts(game), self._told.pop(game.id, [])
        if self._connecting:
            told = [("started", ())]
        if game.status == "finished":
            self._ended.append(game.id)
        elif facts:
            self._told[game.id] = facts
        fresh = [kind for kind, mark in facts if (kind, mark) not in told]
        return [{"type": kind, "game": game.id, "version": game.version} for kind in fresh]

    def _facts(self, game: Game) -> list[Fact]:
        seat = game.seat_of(self._player_id)
        invited = seat is None and any(each.reserved_for == self._player_id for each in game.seats)
        if seat is None and not invited and game.created.creator != self._player_id:
            return []
        facts: list[Fact] = []
        if game.invites(self._player_id):
            facts.append(("invited", ()))
        if not invited and any(each.declined for each in game.seats):
            facts.append(("declined", ()))
        if deal := game.deal:
            facts.append(("started", ()))
            if seat is not None and game.turn == seat and game.seats[seat].person:
                facts.append(("your_turn", (deal.number, deal.discards, deal.passes)))
        if game.status == "finished":
            facts.append(("ended", ()))
        return facts
