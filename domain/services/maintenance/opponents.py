"""A player's latest games, and how they did against each opponent in them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ...game import VARIANTS, Game
from ...ratings import competitors
from ...store import Store, lists
from ..game_cache import GameCache
from ..progress import Progress
from .stored_logs import Damaged, kept_game

MAX_GAMES = 1000


def latest_games(store: Store, player_id: str, progress: Progress) -> Iterator[Game]:
    """Newest first, with unlisted ones."""
    scopes, cache = [lists.played_by(player_id), lists.private_to(player_id)], GameCache(store)
    variants = {*VARIANTS, *store.ratings.variants()}
    found = (
        each for name in variants for each in store.lists.page(scopes, MAX_GAMES, variant=name)
    )
    game_ids = map(lists.game_at, heapq.nlargest(MAX_GAMES, found))
    for game_id in progress.through("Reading games", game_ids):
        try:
            game = kept_game(store, cache, game_id)
        except Damaged as damage:
            progress.warn(f"Left out game {game_id}: {damage}")
            continue
        if game and game.seat_of(player_id) is not None:
            yield game


def opponents_in(game: Game, player_id: str) -> dict[int, str]:
    """By seat, as `player:ID` or `bot:NAME`."""
    seats = enumerate(competitors(game))
    return {n: name for n, name in seats if game.seats[n].taken and n != game.seat_of(player_id)}


def results_by_opponent(games: Iterable[Game], player_id: str) -> dict[str, Counter[str]]:
    """Counts of `games`, of those that the player `won`, of those `lost` to that opponent, and of
    those that the opponent `resigned`. The most frequent opponent comes first. A win that they
    shared is neither."""
    results = defaultdict[str, Counter[str]](Counter)
    for game in games:
        opponents = opponents_in(game, player_id)
        for name in dict.fromkeys(opponents.values()):
            seats = [seat for seat, each in opponents.items() if each == name]
            won = game.seat_of(player_id) in game.winners
            they_won = any(seat in game.winners for seat in seats)
            results[name].update(
                games=1,
                won=int(won and not they_won),
                lost=int(they_won and not won),
                resigned=int(any(game.seats[seat].resigned for seat in seats)),
            )
    return dict(sorted(results.items(), key=lambda item: -item[1]["games"]))
