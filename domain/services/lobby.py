"""Creating, joining and leaving stored games: the rules' lobby, with the server's limits."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..bots import BOTS
from ..game import Game, Refusal, decide, seating
from ..game.commands import Abort, CreateGame, Decline, Join, Leave
from ..game.events import Event, Player
from ..game.refusal import at_cap, invalid, quoted
from ..store import Store, keys, lists
from .blocking import require_welcome
from .limits import GameLimits
from .write_path import IdempotencyKey, WritePath

WAIT_FOR_END_SECONDS = 2
MAX_REMATCH_OFFERS = 10
# Each join adds to the log and to the entropy, so they are limited.
MAX_JOINS_BY_ONE_PLAYER = 5
MAX_DEPARTURES = 200


class Lobby:
    def __init__(self, store: Store, writer: WritePath, limits: GameLimits) -> None:
        self._store, self._writer, self._limits = store, writer, limits
        self._games = writer.games

    def create(self, command: CreateGame, key: IdempotencyKey | None = None) -> Game:
        """Store a new game, under an id that is chosen here."""
        self._check_seats(command)
        ids, result = new_ids(key), None
        while result is None:
            game_id = next(ids)
            if key and self._store.log.version(game_id):
                result = self._writer.recall(game_id, key)
            else:
                require_welcome(self._store, command)
                self.require_room(command.creator)
                self._require_room_for_bots(command)
                result = self._writer.create(replace(command, game=game_id), key)
        return result.game

    def join(self, game_id: str, player: Player, entropy: str | None = None) -> Game:
        game = self._games.load(game_id)
        if game.status == "open" and game.seat_of(player.id) is None and not game.created.fixture:
            self.require_room(player)

        def plan(game: Game, now: int) -> list[Event]:
            events = decide(game, Join(player, entropy))
            _require_few_joins(game, player)
            return events

        return self._writer.apply(game_id, plan).game

    def leave(self, game_id: str, player: Player) -> Game:
        return self._after_its_end(self._writer.execute(game_id, Leave(player)).game)

    def decline(self, game_id: str, player: Player) -> Game:
        return self._after_its_end(self._writer.execute(game_id, Decline(player)).game)

    def abort(self, game_id: str, player: Player) -> Game:
        return self._after_its_end(self._writer.execute(game_id, Abort(player)).game)

    def rematch(
        self, game_id: str, player: Player, entropy: str | None, auto_start: bool | None
    ) -> Game:
        """Create the rematch of a game, or join the one that is on offer."""
        old = self._games.load(game_id)
        new_id, is_offered = self._latest_offer(old)
        command = seating.rematch(old, player, new_id or "", secrets.token_bytes(32))
        if new_id is None:
            detail = f"This rematch was called off {MAX_REMATCH_OFFERS} times. Create a new game."
            raise Refusal("game_not_open", detail)
        if not is_offered:
            if entropy is not None:
                advice = "Ask with `auto_start` false, note the commitment, and give it to /start."
                raise invalid("entropy", f"There is no rematch to join yet. {advice}")
            if not all(self._can_play(seat.player.id) for seat in old.seats if seat.player):
                raise Refusal("game_not_open", "A player of this game has left the server.")
            require_welcome(self._store, command)
            self.require_room(player)
            if auto_start is not None:
                command = replace(command, auto_start=auto_start)
            if result := self._writer.create(command):
                return result.game
        try:
            return self.join(command.game, player, entropy)
        except Refusal as refusal:
            if refusal.code != "already_seated":
                raise
            return self._games.load(command.game)

    def rematch_of(self, game: Game) -> str | None:
        """The id of a finished game's rematch, if it has one."""
        rematch_id, is_offered = self._latest_offer(game)
        return rematch_id if is_offered else None

    def require_room(self, player: Player | None) -> None:
        """Games of which the player is out do not count, up to as many again."""
        if player is None or (cap := self._limits.unfinished_games) is None:
            return
        own = [lists.played_by(player.id), lists.private_to(player.id)]
        if not self._is_at(cap, own):
            return
        out = [lists.going_on_without(player.id)]
        if self._is_at(cap + len(self._store.lists.page(out, cap, statuses=["active"])), own):
            detail = f"You have {cap} unfinished games, which is the limit. Finish or leave one."
            raise at_cap("games", detail)

    def abort_if_too_many_bot_tables(self, game: Game) -> None:
        """Nobody can be refused a resignation, so the table that it leaves is ended instead."""
        cap, creator = self._limits.bot_tables, game.created.creator
        if cap is None or creator is None or not game.is_deserted or game.called_off:
            return
        if self._is_at(cap + 1, [lists.bot_tables_of(creator)]):
            self._writer.execute(game.id, Abort(None))

    def _latest_offer(self, game: Game) -> tuple[str | None, bool]:
        """The id of the rematch that was not called off, or else the one that the next offer will
        have, and whether it exists. This never needs the archive."""
        for rematch_id in _rematch_ids(game):
            offered = self._games.find_or_marker(rematch_id)
            if offered is None or not offered.was_unplayed:
                return rematch_id, offered is not None
        return None, False

    def _check_seats(self, command: CreateGame) -> None:
        seating.checked_seats(command)  # Its refusals come before those of a limit.
        for plan in command.seats:
            kind, _, name = plan.partition(":")
            if kind == "bot" and name not in BOTS:
                raise invalid("seats", f"There is no bot {quoted(name)}. Try {', '.join(BOTS)}.")
            if kind == "player" and not self._can_play(name):
                advice = "Give a player's id, not a name: `player:ID`."
                raise invalid("seats", f"There is no player {quoted(name)}. {advice}")

    def _can_play(self, player_id: str) -> bool:
        profile = self._store.players.profile(player_id)
        return profile is not None and profile.status == "active"

    def _require_room_for_bots(self, command: CreateGame) -> None:
        cap = self._limits.bot_tables
        if command.creator and all(plan.startswith("bot:") for plan in command.seats):
            if cap == 0:
                raise Refusal(
                    "forbidden", "This server allows no table of bots alone. Take a seat."
                )
            if self._is_at(cap, [lists.bot_tables_of(command.creator.id)]):
                detail = f"You have {cap} tables of bots, which is the limit. Abort one, or wait."
                raise at_cap("bot_tables", detail)

    def _is_at(self, cap: int | None, scopes: list[str]) -> bool:
        """Whether these lists hold `cap` unfinished games."""
        page = self._store.lists.page
        return cap is not None and len(page(scopes, cap, statuses=lists.UNFINISHED)) >= cap

    def _after_its_end(self, game: Game) -> Game:
        """Only a worker can sign, and so end, a game. The reply is clearer once it has."""
        give_up_at = time.monotonic() + WAIT_FOR_END_SECONDS
        while game.called_off and game.status != "finished" and time.monotonic() < give_up_at:
            time.sleep(0.02)
            game = self._games.load(game.id)
        return game


def new_ids(key: IdempotencyKey | None) -> Iterator[str]:
    """Retries of one request try the same ids, so that they create one game between them.

    An id is skipped if it has a game whose receipt has expired: the key is free again.
    """
    for attempt in count():
        yield _id_from(f"{key.request} {attempt}") if key else keys.new_id()


def _rematch_ids(game: Game) -> Iterator[str]:
    """Derived from the old game's id, because that game's log is closed and cannot name them."""
    yield _id_from(f"rematch {game.id}")
    yield from (_id_from(f"rematch {game.id} {offer}") for offer in range(1, MAX_REMATCH_OFFERS))


def _require_few_joins(game: Game, player: Player) -> None:
    if game.departures.count(player.id) >= MAX_JOINS_BY_ONE_PLAYER:
        detail = f"You have left this table {MAX_JOINS_BY_ONE_PLAYER} times. Join another."
        raise Refusal("too_many_joins", detail)
    if len(game.departures) >= MAX_DEPARTURES:
        raise Refusal("too_many_joins", "Too many players have left this table. Join another.")


def _id_from(text: str) -> str:
    return keys.id_from(hashlib.sha256(text.encode()).digest())
