"""`rommi bot`: play a bot on a server."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rommi.domain.game import Json

from ..bots.bot_file import load_bot
from ..bots.forfeits import ForfeitFolder, forfeits_option
from ..bots.remote.account import sign_in, sign_in_or_up
from ..bots.remote.game_session import RemoteBot
from ..bots.remote.http_session import HttpSession, server_url
from ..bots.remote.lobby import GamePreferences, Lobby
from ..bots.rule_options import VARIANT, check_table, rule_option
from ..terminal.plain_text import plain_console, printable


def _token(text: str) -> str:
    token = text.strip()
    if not (token.isascii() and token.isprintable()):
        raise click.BadParameter("That is not a token.")
    return token


@click.command()
@click.argument("file")
@click.option(
    "--url",
    type=server_url,
    metavar="URL",
    envvar="ROMMI_URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    show_envvar=True,
    help="The server.",
)
@click.option("--name", help="The name to sign up with.  [default: that of FILE]")
@click.option(
    "--token",
    type=_token,
    metavar="TOKEN",
    envvar="ROMMI_TOKEN",
    show_envvar=True,
    help="Play as this account, and keep no token.",
)
@click.option(
    "--against",
    metavar="BOT",
    multiple=True,
    help="Create games with this opponent: a built-in bot, `open` or player:ID. Repeatable.",
)
@click.option("--variant", type=VARIANT, help="Play only this.  [default: join any, create rummy]")
@rule_option
@click.option(
    "--open/--no-open",
    "joins_open_games",
    default=None,
    help="Join others' open games.  [default: unless there is --against]",
)
@click.option("--games", type=click.IntRange(1), help="Exit after this many.  [default: never]")
@click.option(
    "--at-once", type=click.IntRange(1), default=8, show_default=True, help="Games at one time."
)
@forfeits_option
def bot(
    file: str, url: str, name: str | None, token: str | None, forfeits_folder: Path, **wishes: Any
) -> None:
    """Play a bot on a server, in many games at once.

    FILE is a Python file with a function choose(game, events), or a built-in name.

    The first run signs up, and later runs with the same name and URL are the same player. The bot
    goes on with its unfinished games, accepts invitations, and joins open games or creates its own.
    """
    preferences, choose, console = _preferences(**wishes), load_bot(file), plain_console()
    forfeits = ForfeitFolder(forfeits_folder, plain_console(stderr=True))

    def say(line: str) -> None:
        console.print(printable(line))

    def report_forfeit(reason: str, game: Json, events: list[Json]) -> None:
        forfeits.report(file, f"game {game['id']}", reason, game, events)

    connection = HttpSession(url, say)
    click.get_current_context().call_on_close(connection.close)
    me = sign_in(connection, token) if token else sign_in_or_up(connection, name or Path(file).stem)
    say(f"Playing as {me['name']} (player:{me['id']}) on {url}")
    _play(Lobby(RemoteBot(choose, connection, report_forfeit), me["id"], preferences, say), say)


def _preferences(
    against: tuple[str, ...],
    variant: str | None,
    rules: dict[str, Any],
    joins_open_games: bool | None,
    games: int | None,
    at_once: int,
) -> GamePreferences:
    new_game = None
    if against:
        check_table(variant or "rummy", rules, 1 + len(against))
        plans = (each.strip().lower() for each in against)
        seats = [plan if plan == "open" or ":" in plan else f"bot:{plan}" for plan in plans]
        new_game = {"variant": variant or "rummy", "seats": ["me", *seats], "rules": rules}
    elif rules:
        raise click.UsageError("--rule is for the games that --against creates.")
    joins = not against if joins_open_games is None else joins_open_games
    return GamePreferences(variant, new_game, joins, games, at_once)


def _play(lobby: Lobby, say: Callable[[str], None]) -> None:
    try:
        lobby.run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        if lobby.played:
            say(f"Won {lobby.won} of {lobby.played}.")
        if lobby.sessions:
            say(f"Unfinished: {len(lobby.sessions)}. The same command goes on with them.")
