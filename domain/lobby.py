"""Creating, joining and leaving stored games: the rules' lobby, with the server's limits."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from .bots import BOTS
from .game import Game, Refusal, lobby
from .game.commands import CreateGame, Join, Leave
from .game.events import Player
from .game.refusal import at_cap, invalid, quoted
from .store import Store, keys
from .write_path import IdempotencyKey, WritePath

WAIT_FOR_END_SECONDS = 1.0


@dataclass(frozen=True)
class GameLimits:
    """What one account may have at a time. None is no limit."""

    unfinished_games: int | None = None


class Lobby:
    def __init__(self, store: Store, writer: WritePath, limits: GameLimits) -> None:
        self._store, self._writer, self._limits = store, writer, limits
        self._games = writer.games

    def create(self, command: CreateGame, key: IdempotencyKey | None = None) -> Game:
        """Store a new game, under an id that is chosen here."""
        self._check_seats(command)
        ids, result = _game_ids(key), None
        while result is None:
            game_id = next(ids)
            if key and self._games.find(game_id):
                result = self._writer.recall(game_id, key)
            else:
                self._require_room(command.creator)
                result = self._writer.create(replace(command, game=game_id), key)
        return result.game

    def join(self, game_id: str, player: Player, entropy: str | None = None) -> Game:
        game = self._games.load(game_id)
        if game.status == "open" and game.seat_of(player.id) is None:
            self._require_room(player)
        return self._writer.execute(game_id, Join(player, entropy)).game

    def leave(self, game_id: str, player: Player) -> Game:
        return self._after_its_end(self._writer.execute(game_id, Leave(player)).game)

    def rematch(
        self, game_id: str, player: Player, entropy: str | None, auto_start: bool | None
    ) -> Game:
        """Create the rematch of a game, or join the one that is on offer."""
        old = self._games.load(game_id)
        command = lobby.rematch(old, player, _rematch_id(old), secrets.token_bytes(32))
        offered = self._games.find(command.game)
        if offered and offered.deal is None and (offered.cancelled or offered.status == "finished"):
            raise Refusal("game_not_open", "The rematch was called off. Create a new game.")
        if offered is None:
            if entropy is not None:
                advice = "Ask with `auto_start` false, note the commitment, and give it to /start."
                raise invalid("entropy", f"There is no rematch to join yet. {advice}")
            self._require_room(player)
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
        return _rematch_id(game) if self._store.log.version(_rematch_id(game)) else None

    def _check_seats(self, command: CreateGame) -> None:
        lobby.checked_seats(command)  # Its refusals come before those of a limit.
        for plan in command.seats:
            kind, _, name = plan.partition(":")
            if kind == "bot" and name not in BOTS:
                raise invalid("seats", f"There is no bot {quoted(name)}. Try {', '.join(BOTS)}.")
            if kind == "player" and not self._store.players.profiles([name]):
                raise invalid("seats", f"There is no player {quoted(name)}.")

    def _require_room(self, player: Player | None) -> None:
        cap = self._limits.unfinished_games
        if player and cap is not None and self._store.lists.count_unfinished(player.id, cap) >= cap:
            detail = f"You have {cap} unfinished games, which is the limit. Finish or leave one."
            raise at_cap("games", detail)

    def _after_its_end(self, game: Game) -> Game:
        """Only a worker can sign, and so end, a game. The reply is clearer once it has."""
        give_up_at = time.monotonic() + WAIT_FOR_END_SECONDS
        while game.cancelled and game.status != "finished" and time.monotonic() < give_up_at:
            time.sleep(0.02)
            game = self._games.load(game.id)
        return game


def _game_ids(key: IdempotencyKey | None) -> Iterator[str]:
    """Retries of one request try the same ids, so that they create one game between them.

    An id is skipped if it has a game whose receipt has expired: the key is free again.
    """
    for attempt in count():
        yield _id_from(f"{key.request} {attempt}") if key else keys.new_id()


def _rematch_id(game: Game) -> str:
    """Derived from the old game's id, because that game's log is closed and cannot name it."""
    return _id_from(f"rematch {game.id}")


def _id_from(text: str) -> str:
    return keys.id_from(hashlib.sha256(text.encode()).digest())
