"""`Client`: one method for each operation of the API, named as in `openapi.yaml`."""

import secrets
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self
from urllib.parse import quote

from . import pairings, streams
from .errors import ApiError, Json
from .live_game import WAIT_SECONDS, Choose, LiveGame
from .transport import Transport, as_sent, server_url

Viewer = int | Literal["all"] | None


@dataclass(frozen=True)
class Contribution:
    """The commitment that a game showed, and the entropy that was sent after seeing it."""

    commitment: str
    entropy: str


class Client:
    """One player on one server, or a spectator if there is no token. Threads can share it.

    `timeout` is how long a connection may be silent, and `retry_seconds` is how long a request
    is repeated while the server is busy or away.
    """

    def __init__(
        self, url: str, token: str | None = None, *, timeout: float = 45, retry_seconds: float = 120
    ) -> None:
        self.url = server_url(url)
        self.contributions: dict[str, Contribution] = {}  # By game id, for `rommi verify`.
        self._transport = Transport(self.url, timeout, retry_seconds)
        self.token = token

    @classmethod
    def sign_up(
        cls,
        url: str,
        name: str,
        *,
        program: bool = False,
        invitation: str | None = None,
        **options: float,
    ) -> Self:
        """The client of a new account. Keep its `token`: there is no password."""
        client = cls(url, None, **options)
        try:
            player = client.create_player(name, program=program, invitation=invitation)
            client.token = player["token"]
        except BaseException:
            client.close()
            raise
        return client

    @property
    def token(self) -> str | None:
        return self._transport.token

    @token.setter
    def token(self, token: str | None) -> None:
        if token is not None:
            token = token.strip()
            if not (token and token.isascii() and token.isprintable()):
                raise ValueError("That is not a token.")
        self._transport.token = token

    def close(self) -> None:
        self._transport.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def request(self, method: str, path: str, body: Json | None = None, **query: Any) -> Json:
        """Any request for JSON, with the client's token, retries and errors."""
        return self._transport.request(method.upper(), path, body, query)

    # Players

    def create_player(
        self, name: str, *, program: bool = False, invitation: str | None = None
    ) -> Json:
        body = _given(name=name, program=program, invitation=invitation)
        return self.request("POST", "/v1/players", body)

    def get_me(self) -> Json:
        return self.get_player("me")

    def update_me(self, *, name: str | None = None, program: bool | None = None) -> Json:
        return self.request("PATCH", "/v1/players/me", _given(name=name, program=program))

    def delete_me(self) -> None:
        self._delete("/v1/players/me", gone="unauthorized")

    def get_player(self, player_id: str) -> Json:
        return self.request("GET", _player_path(player_id))

    def export_me(self) -> Json:
        """All that the server holds about you. A download that is cut off starts again."""
        return self.request("GET", "/v1/players/me/export")

    def stream_player(self) -> Generator[Json, None, None]:
        """Notices about all your games, without end."""
        return streams.server_sent_events(self._transport, "/v1/players/me/stream", {})

    def get_leaderboard(self, variant: str = "rummy") -> Iterator[Json]:
        return self._items("/v1/leaderboard", variant=variant)

    def list_rating_changes(self, player_id: str = "me", variant: str = "rummy") -> Iterator[Json]:
        """Newest first."""
        return self._items(_player_path(player_id, "/ratings"), variant=variant)

    # Friends

    def search_players(self, name: str, *, tag: str | None = None) -> Iterator[Json]:
        """Those whose names begin so. With a `tag`, give the whole name."""
        return self._items("/v1/players", name=name, tag=tag)

    def list_blocks(self) -> list[Json]:
        return list(self._items("/v1/players/me/blocks", limit=None))

    def block_player(self, player_id: str) -> None:
        """Decline their invitations, and refuse all further ones."""
        self.request("PUT", _block_path(player_id))

    def unblock_player(self, player_id: str) -> None:
        self.request("DELETE", _block_path(player_id))

    # Tokens

    def create_token(
        self, label: str, *, scopes: Sequence[str] | None = None, expires_in: int | None = None
    ) -> Json:
        body = _given(label=label, scopes=scopes, expires_in=expires_in)
        return self.request("POST", "/v1/players/me/tokens", body)

    def list_tokens(self) -> list[Json]:
        return list(self._items("/v1/players/me/tokens", limit=None))

    def revoke_token(self, token_id: str) -> None:
        self._delete(f"/v1/players/me/tokens/{quote(token_id, safe='')}", gone="not_found")

    def create_device_code(self) -> Json:
        return self.request("POST", "/v1/players/me/codes", {})

    def create_recovery_code(self) -> Json:
        return self.request("POST", "/v1/players/me/recovery", {})

    def get_recovery(self) -> Json:
        return self.request("GET", "/v1/players/me/recovery")

    def redeem_device_code(self, code: str, label: str) -> Json:
        """Switch to the account that made the device or recovery code. Keep the new `token`."""
        added = self.request("POST", "/v1/tokens", {"code": code, "label": label})
        self.token = added["token"]
        return added

    def replace_token(self) -> str:
        """Switch to a new token. Save it before the next request, which ends the old one."""
        token: str = self.request("POST", "/v1/players/me/token", {})["token"]
        self.token = token
        return token

    # Consenting to an app

    def check_authorization(self, query: str) -> Json:
        return self.request("POST", "/v1/authorizations/check", {"query": query})

    def create_authorization(self, query: str) -> Json:
        return self.request("POST", "/v1/authorizations", {"query": query})

    # Webhooks

    def set_webhook(self, url: str) -> str:
        """The secret that its requests are signed with, which is a new one each time."""
        secret: str = self.request("PUT", "/v1/players/me/webhook", {"url": url})["secret"]
        return secret

    def get_webhook(self) -> Json:
        return self.request("GET", "/v1/players/me/webhook")

    def delete_webhook(self) -> None:
        self.request("DELETE", "/v1/players/me/webhook")

    # Seeks

    def create_seek(self, *, wait: float = 0, **terms: Any) -> str | None:
        """The id of a game to join, or None so far. `terms` are as in `POST /v1/seeks`."""
        game_id: str | None = self.request("POST", "/v1/seeks", {**terms, "wait": wait})["game"]
        return game_id

    def list_seeks(self) -> list[Json]:
        """The terms on which others would meet you now, each with how many are `waiting`."""
        return list(self._items("/v1/seeks", limit=None))

    def withdraw_seek(self) -> None:
        self.request("DELETE", "/v1/seeks")

    def find_game(self, **terms: Any) -> Json:
        """Seek and join until a game has started, however long that takes."""
        while True:
            if game_id := self.create_seek(wait=WAIT_SECONDS, **terms):
                try:
                    live = LiveGame(self, self.join_game(game_id))
                except ApiError as error:
                    if error.code != "game_not_open":
                        raise
                    continue  # Another seeker has withdrawn.
                while live.game["status"] == "open":
                    live.wait()
                if live.game["deal"]:
                    return live.game

    # The lobby

    def create_game(
        self,
        *,
        seats: Sequence[str],
        variant: str = "rummy",
        rules: Json | None = None,
        auto_start: bool = True,
        listed: bool = True,
        rated: bool = True,
        practice: Json | None = None,
    ) -> Json:
        """With `auto_start`, the game starts when it is full, with your entropy in its shuffles."""
        body: Json = {"seats": seats, "variant": variant, "rules": rules or {}}
        body |= {"listed": listed, "rated": rated}
        if practice is not None:
            body |= {"practice": practice, "auto_start": auto_start}
            return self.request("POST", "/v1/games", body)
        game = self.request("POST", "/v1/games", body | {"auto_start": False})
        return self._auto_start(game) if auto_start else game

    def join_game(self, game_id: str) -> Json:
        game = self.get_game(game_id)
        return self._contribute(game, "join", {}, lambda now: now["you"] is not None)

    def start_game(self, game_id: str, *, when_full: bool = False) -> Json:
        return self._start(self.get_game(game_id), when_full)

    def leave_game(self, game_id: str) -> Json:
        return self._act(
            game_id, "leave", {}, lambda now: now["you"] is None or now["status"] == "finished"
        )

    def decline_game(self, game_id: str) -> Json:
        return self._act(
            game_id, "decline", {}, lambda now: any(seat["declined"] for seat in now["seats"])
        )

    def abort_game(self, game_id: str) -> Json:
        return self._act(game_id, "abort", {}, lambda now: now["end_reason"] == "aborted")

    def rematch_game(self, game_id: str) -> Json:
        """Offer a rematch, or accept the one on offer. It starts when all have accepted."""
        if offered := self.get_game(game_id)["rematch"]:
            game = self.get_game(offered)
            return self.join_game(offered) if game["you"] is None else game
        game = self.request("POST", _game_path(game_id, "/rematch"), {"auto_start": False})
        # Another player may have offered it a moment earlier.
        is_mine = game["creator"] == game["seats"][game["you"]]["player"]["id"]
        return self._auto_start(game) if is_mine else game

    # Games

    def list_games(
        self,
        *,
        status: Literal["open", "active", "finished"] | None = None,
        variant: str | None = None,
        player: str | None = None,
        opponent: str | None = None,
        tournament: str | None = None,
        turn: Literal["me"] | None = None,
        joinable: bool | None = None,
        invited: bool | None = None,
        played: bool | None = None,
        until: datetime | str | None = None,
    ) -> Iterator[Json]:
        """Newest first. Each page is fetched when it is reached."""
        return self._items(
            "/v1/games",
            status=status,
            variant=variant,
            player=player,
            opponent=opponent,
            tournament=tournament,
            turn=turn,
            joinable=joinable,
            invited=invited,
            played=played,
            until=until,
        )

    def get_game(self, game_id: str, *, at: int | None = None, seat: Viewer = None) -> Json:
        return self.request("GET", _game_path(game_id), at=at, seat=seat)

    def play_move(
        self,
        game_id: str,
        move: Json | str | Sequence[Json | str],
        *,
        expected_version: int | None = None,
    ) -> Json:
        """Play a move or its text, or a list as one batch. The reply has `events` and `game`."""
        body = _move_body(move)
        if expected_version is not None:
            body = {**body, "expected_version": expected_version}
        return self.request("POST", _game_path(game_id, "/moves"), body)

    def check_move(self, game_id: str, move: Json | str) -> Json:
        """Whether the move is `legal`, and if not its `code` and `detail`. It is not played."""
        return self.request("POST", _game_path(game_id, "/check"), _move_body(move))

    def get_guide(self, game_id: str) -> Json:
        return self.request("GET", _game_path(game_id, "/guide"))

    def get_hint(self, game_id: str) -> Json:
        """The best `move` and `why`, in an unrated game against built-in bots."""
        return self.request("GET", _game_path(game_id, "/hint"))

    def list_events(
        self, game_id: str, *, after: int = 0, wait: float = 0, seat: Viewer = None
    ) -> list[Json]:
        """If there are none yet, wait up to `wait` seconds for one."""
        path = _game_path(game_id, "/events")
        return list(self._items(path, after=after, wait=wait, seat=seat, limit=1000))

    def stream_game(
        self, game_id: str, *, after: int = 0, seat: Viewer = None
    ) -> Generator[Json, None, None]:
        """Each event once, as it happens, up to `game_ended`."""
        path, query = _game_path(game_id, "/stream"), {"after": after, "seat": seat}
        return streams.server_sent_events(self._transport, path, query)

    def play(self, game_id: str, choose: Choose) -> Json:
        """Play your seat with `choose(game, events)`, and return the finished game."""
        live = LiveGame(self, self.get_game(game_id))
        while live.game["status"] != "finished":
            if live.game["you"] is None:
                raise ValueError(f"You have no seat in game {game_id}. Call join_game first.")
            if live.game["legal_moves"]:
                live.take_turn(choose)
            else:
                live.wait()
        return live.game

    # Tournaments

    def create_tournament(self, *, starts_at: datetime | str | None = None, **terms: Any) -> Json:
        """You are its organiser. `terms` are as in `POST /v1/tournaments`."""
        body = _given(starts_at=as_sent(starts_at), **terms)
        return self.request("POST", "/v1/tournaments", body)

    def list_tournaments(
        self,
        *,
        status: Literal["open", "active", "finished"] | None = None,
        variant: str | None = None,
        player: str | None = None,
    ) -> Iterator[Json]:
        """Newest first, without standings and pairings."""
        return self._items("/v1/tournaments", status=status, variant=variant, player=player)

    def get_tournament(self, tournament_id: str) -> Json:
        return self.request("GET", _tournament_path(tournament_id))

    def join_tournament(self, tournament_id: str, *, entry_code: str | None = None) -> Json:
        path = _tournament_path(tournament_id, "/join")
        return self.request("POST", path, _given(entry_code=entry_code))

    def withdraw_from_tournament(self, tournament_id: str) -> Json:
        return self.request("POST", _tournament_path(tournament_id, "/withdraw"), {})

    def start_tournament(self, tournament_id: str) -> Json:
        try:
            return self.request("POST", _tournament_path(tournament_id, "/start"), {})
        except ApiError as error:
            may_be_repeat = error.after_lost_reply and error.code == "tournament_not_open"
            if may_be_repeat and (now := self.get_tournament(tournament_id))["status"] == "active":
                return now
            raise

    def cancel_tournament(self, tournament_id: str) -> Json:
        return self.request("POST", _tournament_path(tournament_id, "/cancel"), {})

    def list_tournament_events(
        self, tournament_id: str, *, after: int = 0, wait: float = 0
    ) -> list[Json]:
        """If there are none yet, wait up to `wait` seconds for one."""
        path = _tournament_path(tournament_id, "/events")
        return list(self._items(path, after=after, wait=wait))

    def stream_tournament(
        self, tournament_id: str, *, after: int = 0
    ) -> Generator[Json, None, None]:
        """Each event once, as it happens, up to `tournament_ended`."""
        path = _tournament_path(tournament_id, "/stream")
        return streams.server_sent_events(self._transport, path, {"after": after})

    def get_tournament_record(self, tournament_id: str) -> Json:
        return self.request("GET", _tournament_path(tournament_id, "/record"))

    def play_tournament(self, tournament_id: str, choose: Choose) -> Json:
        """Join your games and play them with `choose`. Returns the finished tournament."""
        return pairings.play_all(self, tournament_id, choose)

    # Records, and what the server offers

    def get_record(self, game_id: str) -> Json:
        return self.request("GET", _game_path(game_id, "/record"))

    def request_review(self, game_id: str) -> Json:
        return self.request("POST", _game_path(game_id, "/review"))

    def get_review(self, game_id: str) -> Json:
        """Its `status` is `pending`, then `done`, or `failed` with `why`. Ask again to retry."""
        return self.request("GET", _game_path(game_id, "/review"))

    def list_records(
        self,
        *,
        variant: str | None = None,
        player: str | None = None,
        opponent: str | None = None,
        tournament: str | None = None,
        played: bool | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
    ) -> Generator[Json, None, None]:
        """Oldest first, as they arrive."""
        query = {"variant": variant, "player": player, "opponent": opponent, "played": played}
        times = {"since": since, "until": until}
        return streams.records(self._transport, {**query, "tournament": tournament, **times})

    def list_keys(self) -> list[Json]:
        return list(self._items("/v1/keys", limit=None))

    def list_variants(self) -> list[Json]:
        return list(self._items("/v1/variants", limit=None))

    def list_bots(self) -> list[Json]:
        return list(self._items("/v1/bots", limit=None))

    def get_server(self) -> Json:
        return self.request("GET", "/v1/server")

    def _delete(self, path: str, gone: str) -> None:
        """`gone` is the code of the refusal that a repeat gets."""
        try:
            self.request("DELETE", path)
        except ApiError as error:
            if not (error.after_lost_reply and error.code == gone):
                raise

    def _items(self, path: str, limit: int | None = 100, **query: Any) -> Iterator[Json]:
        while True:
            page = self.request("GET", path, limit=limit, **query)
            yield from page["items"]
            if page["next"] is None:
                return
            query["cursor"] = page["next"]

    def _auto_start(self, game: Json) -> Json:
        try:
            return self._start(game, when_full=True)
        except ApiError as error:
            if error.code != "game_not_open":
                raise
            return self.get_game(game["id"])  # An invitation has been declined already.

    def _start(self, game: Json, when_full: bool) -> Json:
        is_full = all(seat["player"] or seat["bot"] for seat in game["seats"])
        body = {"when_full": True} if when_full and not is_full else {}
        return self._contribute(game, "start", body, lambda now: now["deal"] is not None)

    def _contribute(
        self, game: Json, action: str, body: Json, is_done: Callable[[Json], bool]
    ) -> Json:
        """Entropy proves something only if it is drawn after the commitment has been seen."""
        if game["practice"]:  # Entropy would change the cards that its seed is meant to fix.
            return self._act(game["id"], action, body, is_done)
        # In hex it never starts with a dash, which a command line would take for an option.
        contribution = Contribution(game["commitment"], secrets.token_hex(16))
        reply = self._act(game["id"], action, {**body, "entropy": contribution.entropy}, is_done)
        self.contributions[game["id"]] = contribution
        return reply

    def _act(self, game_id: str, action: str, body: Json, is_done: Callable[[Json], bool]) -> Json:
        """These routes refuse a repeat, so after a lost reply the game shows whether it worked."""
        try:
            return self.request("POST", _game_path(game_id, f"/{action}"), body)
        except ApiError as error:
            may_be_repeat = error.after_lost_reply and error.status in (403, 409)
            if may_be_repeat and is_done(game := self.get_game(game_id)):
                return game
            raise


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _player_path(player_id: str, rest: str = "") -> str:
    return f"/v1/players/{quote(player_id, safe='')}{rest}"


def _move_body(move: Json | str | Sequence[Json | str]) -> Json:
    if isinstance(move, str):
        return {"text": move}
    return {"moves": [*map(_move_body, move)]} if isinstance(move, Sequence) else move


def _block_path(player_id: str) -> str:
    return f"/v1/players/me/blocks/{quote(player_id, safe='')}"


def _game_path(game_id: str, rest: str = "") -> str:
    return _path("game", game_id) + rest


def _tournament_path(tournament_id: str, rest: str = "") -> str:
    return _path("tournament", tournament_id) + rest


def _path(kind: str, its_id: str) -> str:
    if not (isinstance(its_id, str) and its_id):
        raise TypeError(f'Give the id of a {kind}, as in {kind}["id"].')
    return f"/v1/{kind}s/{quote(its_id, safe='')}"
