"""The notices of a player's stream: invitations, starts, turns and ends."""

from collections import deque
from collections.abc import Set
from contextlib import suppress

import msgspec

from rommi.domain.game import Game
from rommi.domain.game.notices import Fact, Notice, facts_for, notices_of
from rommi.domain.game.variants import UnknownVariant
from rommi.domain.pacing import paced
from rommi.domain.store import ArchiveUnavailable, keys, lists

from ..services import Services
from .feeds import Feed
from .hub import ANYTHING

MAX_GAMES_FOLLOWED = 2000
ENDS_REMEMBERED = 256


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
        games = [game for each in paced(game_ids) if (game := self._find(each))]
        notices = [notice for game in games for notice in self._notices(game)]
        self._connecting = False
        return b"".join(
            b"event: %b\ndata: %b\n\n" % (each.type.encode(), msgspec.json.encode(each._asdict()))
            for each in notices
        )

    def _find(self, game_id: str) -> Game | None:
        """An end that only the archive knows holds up no other notice. A later poll tells it."""
        with suppress(ArchiveUnavailable, UnknownVariant):
            return self._services.games.find(game_id)
        return None

    def _unfinished(self) -> set[str]:
        """Each list has a bound of its own, so that invitations cannot crowd out own games."""
        page = self._services.store.lists.page
        return {
            lists.game_at(position)
            for scope in (lists.waiting_for(self._player_id), *lists.own_scopes(self._player_id))
            for position in page([scope], MAX_GAMES_FOLLOWED, statuses=lists.UNFINISHED)
        }

    def _notices(self, game: Game) -> list[Notice]:
        if game.id in self._ended:  # A poll can find an end before its notification comes.
            return []
        facts, told = facts_for(self._player_id, game), self._told.pop(game.id, [])
        if self._connecting:
            told = [("started", ())]
        if game.status == "finished":
            self._ended.append(game.id)
        elif facts:
            self._told[game.id] = facts
        return notices_of(game, facts, told)
