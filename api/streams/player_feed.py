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
"""A kind of notice, and what tells one of that kind from the next in the same game."""


class PlayerFeed(Feed):
    """Tells a player what has become true of their games since it last looked."""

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
        positions = self._services.store.lists.page(
            lists.own_scopes(self._player_id), MOST_GAMES_FOLLOWED, statuses=lists.UNFINISHED
        )
        return set(map(lists.game_at, positions))

    def _notices(self, game: Game) -> list[Json]:
        if game.id in self._ended:  # The news of an end can come after a look has found it.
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
        if invited and game.status == "open" and not game.cancelled:
            facts.append(("invited", ()))
        if deal := game.deal:
            facts.append(("started", ()))
            if seat is not None and game.turn == seat and game.seats[seat].person:
                facts.append(("your_turn", (deal.number, deal.discards, deal.passes)))
        if game.status == "finished":
            facts.append(("ended", ()))
        return facts
