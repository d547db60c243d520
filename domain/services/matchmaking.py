"""Finding opponents: players who seek the same game get a table with a seat kept for each."""

import json
import secrets
from collections import Counter
from contextlib import suppress

from ..game import Game, Json, Refusal, Variant, variant_named
from ..game.commands import CreateGame, Decline
from ..game.events import Player
from ..game.seating import check_seat_count
from ..store import Store
from ..store.archiving import Marker
from ..store.seeks import Match, Seek
from ..store.tokens import Account
from .lobby import Lobby
from .write_path import WritePath

PEOPLE_ONLY, ANYBODY = "people", "anybody"
TERMS = "variant", "rules", "rated", "seats"


def seek_of(account: Account, variant: Variant, seats: int, *, rated: bool, programs: bool) -> Seek:
    """A person meets programs only with `programs`. A program meets whoever will meet it."""
    check_seat_count(variant, seats)
    company = (PEOPLE_ONLY, ANYBODY) if programs else (PEOPLE_ONLY,)
    terms = json.dumps([variant.name, variant.rules, rated, seats], sort_keys=True)
    return Seek(account.player.id, terms, seats, (ANYBODY,) if account.program else company)


class Matchmaker:
    def __init__(self, store: Store, writer: WritePath, lobby: Lobby) -> None:
        self._seeks, self._writer, self._lobby = store.seeks, writer, lobby

    def seek(self, player: Player, seek: Seek) -> str | None:
        """The id of the player's game, if there is one yet. Once they have joined it, seek anew."""
        self._lobby.require_room(player)
        return self._enter(seek, renewal=False)

    def renew(self, seek: Seek) -> str | None:
        """For a request that is being held. It never starts a second seek."""
        return self._enter(seek, renewal=True)

    def withdraw(self, player: Player) -> None:
        """If the player has been matched but has not joined, the others go back to the queue."""
        match = self._seeks.withdraw(player.id)
        with suppress(Refusal):
            if match and isinstance(self._game_of(match), Game):
                self._writer.execute(match.game, Decline(player))

    def seeks_open_to(self, account: Account | None) -> list[Json]:
        """What the others seek, each as the request that would meet them, and how many they are."""
        own_id = account and account.player.id
        company = ANYBODY if account and account.program else PEOPLE_ONLY
        places = [place for place in self._seeks.places() if place.player_id != own_id]
        met = {place.player_id for place in places if place.company == company}
        waiting = Counter(
            (place.terms, place.company != company)
            for place in places
            if place.company == company or (place.company == ANYBODY and place.player_id not in met)
        )
        return [
            dict(zip(TERMS, json.loads(terms), strict=True), programs=programs, waiting=count)
            for (terms, programs), count in waiting.items()
        ]

    def _enter(self, seek: Seek, *, renewal: bool) -> str | None:
        if (match := self._seeks.enter(seek, renewal=renewal)) is None:
            return None
        game = self._game_of(match)
        if isinstance(game, Marker):
            has_joined, was_dealt = True, not game.was_unplayed
        else:
            is_seated = game.seat_of(seek.player_id) is not None
            has_joined, was_dealt = is_seated or seek.player_id in game.departures, bool(game.deal)
        if not game.was_unplayed and (renewal or not has_joined):
            return match.game
        again = self._seeks.enter(seek, renewal=renewal, spent=match.game, keep_place=not was_dealt)
        if again is None:
            return None
        self._game_of(again)  # The game has to exist before its id is given out.
        return again.game

    def _game_of(self, match: Match) -> Game | Marker:
        """Whoever comes first creates it, since the request that made the match may have died."""
        if game := self._writer.games.find_or_marker(match.game):
            return game
        name, rules, rated, _ = json.loads(match.terms)
        seats = tuple(f"player:{each}" for each in match.players)
        variant, seed = variant_named(name, rules), secrets.token_bytes(32)
        created = self._writer.create(CreateGame(match.game, variant, seats, seed, rated=rated))
        return created.game if created else self._writer.games.load(match.game)
