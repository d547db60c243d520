"""A log keeps the name that a player had then. Views show the one that they have now."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from rommi.domain.game import Json
from rommi.domain.game.game_view import player_view
from rommi.domain.look_alikes import name_keys
from rommi.domain.pacing import paced
from rommi.domain.store.players import Players, Profile, tag_of
from rommi.domain.store.tokens import Account

RECENT_SECONDS = 2


def profile_view(profile: Profile) -> Json:
    view = player_view(profile.player)
    if profile.program:
        view["program"] = True
    if profile.status == "deleted":
        view["deleted"] = True
    return view


def tag_namesakes(players: list[Json]) -> None:
    """Gives a `tag` to each of these players whose name looks like another's among them."""
    players = [player for player in players if "deleted" not in player]
    if len(players) > 1:
        keys = [name_keys(player["name"]) for player in paced(players)]
        counts = Counter(key for own in keys for key in own)
        for player, own in zip(players, keys, strict=True):
            if any(counts[key] > 1 for key in own):
                player["tag"] = tag_of(player["id"])


class CurrentNames:
    """Its methods change the views that they are given."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._recent: dict[str, Json] = {}
        self._forget_at = 0.0

    def in_games(
        self, games: Sequence[Json], caller: Account | None, *, cached: bool = False
    ) -> None:
        """With `cached`, a move saves a read, and may show a name that has just been changed."""
        seats = [seat for game in games for seat in game["seats"]]
        for seat in seats:
            if seat["reserved_for"]:  # The log has no name for a player who has not sat down.
                seat["invitee"] = {"id": seat["reserved_for"], "name": ""}
        self._update(_under(seats, "player", "invitee"), caller, cached)
        for game in games:
            tag_namesakes(_under(game["seats"], "player", "invitee"))

    def in_events(self, events: Iterable[Json]) -> None:
        self._update(_under(events, "player"), None, cached=False)

    def _update(self, players: list[Json], caller: Account | None, cached: bool) -> None:
        if time.monotonic() > self._forget_at:
            self._recent, self._forget_at = {}, time.monotonic() + RECENT_SECONDS
        recent, unknown = self._recent, {player["id"] for player in players}
        if caller:
            own = Profile(caller.player, 0, caller.program, "active")
            recent[caller.player.id] = profile_view(own)
            unknown.discard(caller.player.id)
        if unknown := unknown - recent.keys() if cached else unknown:
            profiles = self._players.profiles([*unknown])
            recent.update({each: profile_view(profile) for each, profile in profiles.items()})
        for player in players:
            player.update(recent.get(player["id"], {}))


def _under(views: Iterable[Json], *fields: str) -> list[Json]:
    return [view[field] for view in views for field in fields if view.get(field)]
