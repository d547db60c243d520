"""Finding players, games and tournaments, by what an operator has typed or pasted."""

import re
from collections.abc import Iterator

from ...batches import batches
from ...game import Game, Refusal
from ...game.refusal import quoted
from ...look_alikes import name_keys
from ...store import Store, keys
from ...store.players import Profile, tag_of
from ...tournament import Tournament
from ..game_cache import GameCache
from ..progress import Progress
from .stored_logs import Damaged, expecting_damage, kept_tournament

_ID = re.compile(rf"(?:^|game:|tournament:|/)({keys.ID.pattern})(?:$|[/?#])")


def players_called(store: Store, text: str) -> list[Profile]:
    """The player with this id, or else all with this tag or a name like this one, oldest first."""
    if profile := store.players.profile(text.strip().lower().removeprefix("player:")):
        return [profile]
    players = {
        each: name_keys(each.player.name) for each in _profiles(store) if each.status != "deleted"
    }
    typed = name_keys(text)
    # Somebody who types `ian` finds `Ian`, and has to be shown `lan` too.
    wanted = {key for own in players.values() if own & typed for key in own}
    found = (each for each, own in players.items() if own & wanted or _has_tag(each, text))
    return sorted(found, key=lambda each: each.created_at)


def all_players(store: Store) -> list[Profile]:
    """Those who have not been deleted, oldest first."""
    found = {each for each in _profiles(store) if each.status != "deleted"}
    return sorted(found, key=lambda each: (each.created_at, each.player.id))


def closed_accounts(store: Store) -> Iterator[Profile]:
    return (profile for profile in _profiles(store) if profile.status != "active")


def game_called(store: Store, text: str) -> Game:
    """By its id, or by a link to it."""
    ids = _ID.findall(text.strip().lower())
    try:
        with expecting_damage():
            game = GameCache(store).find(ids[-1]) if ids else None
    except Damaged as damage:
        raise Damaged(f"Game {ids[-1]}: {damage}") from None
    if game is None:
        raise Refusal("not_found", f"There is no game {quoted(text)}.")
    return game


def tournament_called(store: Store, text: str) -> Tournament:
    """By its id, or by a link to it."""
    ids = [each for each in _ID.findall(text.strip().lower()) if keys.kind_of(each) == "tournament"]
    if not (ids and store.log.version(ids[-1])):
        raise Refusal("not_found", f"There is no tournament {quoted(text)}.")
    try:
        return kept_tournament(store, ids[-1])
    except Damaged as damage:
        raise Damaged(f"Tournament {ids[-1]}: {damage}") from None


def readable_tournaments(store: Store, progress: Progress) -> Iterator[Tournament]:
    for tournament_id in progress.through("Reading tournaments", store.log.tournament_ids()):
        try:
            yield kept_tournament(store, tournament_id)
        except Damaged as damage:
            progress.warn(f"Left out tournament {tournament_id}: {damage}")


def _has_tag(profile: Profile, text: str) -> bool:
    """Whether the text is `NAME #TAG`, as the pages show this player."""
    tag = text.rpartition("#")[2].strip().lower()
    return "#" in text and tag == tag_of(profile.player.id)


def _profiles(store: Store) -> Iterator[Profile]:
    for batch in batches(store.players.ids()):
        yield from store.players.profiles(batch).values()
