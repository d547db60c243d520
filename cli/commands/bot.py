"""`rommi bot`: play a bot on a server."""

import math
import os
import re
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from rommi.arena.forfeits import ForfeitFolder
from rommi.arena.online.acceptance import Acceptance
from rommi.arena.online.account import (
    default_name,
    open_token_file,
    sign_in,
    sign_in_or_up,
    tagged,
    token_folder,
)
from rommi.arena.online.connection import connected
from rommi.arena.online.game_session import OnlineForfeit
from rommi.arena.online.online_bot import GamePreferences, OnlineBot
from rommi.arena.online.pool import BotPool
from rommi.arena.online.scorecard import Scorecard
from rommi.arena.online.sessions import Sessions
from rommi.arena.online.tournament_bot import TournamentBot, enter, require_programs
from rommi.arena.runner import BotProcess, Sandbox
from rommi.client import ApiError, Client, Json, server_url
from rommi.domain.plain_text import printable

from ..options.bot_process import forfeits_option, process_options, sandbox_memory
from ..options.rules import VARIANT, check_table, parse_rule_values, rule_option
from ..terminal.console import plain_console

CHOICES_OF_GAMES = (
    *("against", "seek", "variant", "rules", "joins_open_games", "games"),
    *("accept_from", "min_clock", "max_clock", "rule_values", "standard_rules"),
)


def _token(text: str) -> str:
    token = text.strip()
    if not (token.isascii() and token.isprintable()):
        raise click.BadParameter("That is not a token.")
    return token


def _tournament_id(text: str) -> str:
    if not (ids := re.findall(r"(?:^|/)([a-z0-9]{16})(?=$|[/?#])", text.strip().lower())):
        raise click.BadParameter("Give the id of a tournament, or a link to it.")
    return str(ids[-1])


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
@click.option("--name", help="The name to sign up with.  [default: that of FILE, and a tag]")
@click.option("--invitation", metavar="CODE", help="For a server where signing up needs one.")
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
@click.option("--seek", is_flag=True, help="Seek games for two, with whoever will meet a program.")
@click.option(
    "--tournament",
    type=_tournament_id,
    metavar="ID",
    help="Enter this tournament, play only its games, and exit at its end.",
)
@click.option("--entry-code", metavar="CODE", help="For a tournament that needs one.")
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
@click.option(
    "--accept-from",
    metavar="PLAYER",
    multiple=True,
    help="Accept only the games that this player:ID creates. Repeatable.",
)
@click.option(
    "--min-clock", type=click.IntRange(1), metavar="SECONDS", help="Accept no shorter turn clock."
)
@click.option(
    "--max-clock",
    type=click.IntRange(1),
    metavar="SECONDS",
    help="Accept no longer turn clock, and no game without one.",
)
@click.option(
    "--accept-rule",
    "rule_values",
    metavar="NAME=VALUES",
    multiple=True,
    callback=lambda context, option, texts: parse_rule_values(texts),
    help="Accept only these values of a rule, as in jokers=0,2. Repeatable.",
)
@click.option(
    "--standard-rules", is_flag=True, help="Accept no house rule but those of --accept-rule."
)
@process_options(move_seconds=60)
@forfeits_option
def bot(
    file: str,
    url: str,
    name: str | None,
    invitation: str | None,
    token: str | None,
    entry_code: str | None,
    move_seconds: float,
    load_seconds: float,
    sandbox: bool,
    memory_mb: int | None,
    forfeits_folder: Path,
    **options: Any,
) -> None:
    """Play a bot on a server, in many games at once.

    FILE is a Python file with a function choose(game, events), a built-in name, or exec:COMMAND.

    The first run signs up, and later runs with the same name and URL are the same player. The bot
    goes on with its unfinished games, accepts invitations, and joins open games or creates its own.
    """
    if tournament := options["tournament"]:
        _refuse_choices_of_games()
    elif entry_code is not None:
        raise click.UsageError("--entry-code is for --tournament.")
    preferences, console = _preferences(**options), plain_console()
    forfeits = ForfeitFolder(forfeits_folder, plain_console(stderr=True).print)
    os.environ.pop("ROMMI_TOKEN", None)  # The bot's processes inherit the environment.
    sandbox_mb = sandbox_memory(sandbox, memory_mb)
    new_name = name or tagged(default_name(file))
    name = name or default_name(file)
    if sandbox and not token:
        open_token_file(url, name).close()  # A sandbox can hide only the files that exist.
    isolation = _sandbox(sandbox_mb) if sandbox_mb else None

    def say(line: str) -> None:
        console.print(printable(line))

    def report_forfeit(game: Json, forfeit: OnlineForfeit) -> None:
        forfeits.report(file, f"game {game['id']}", forfeit.reason, game, forfeit.events)

    def new_process() -> BotProcess:
        return BotProcess(
            file, move_seconds=move_seconds, load_seconds=load_seconds, sandbox=isolation
        )

    with (
        BotPool(new_process, preferences.at_once + 1, say) as bots,
        connected(url, say) as client,
    ):
        if tournament:
            require_programs(client, tournament)
        me = sign_in(client, token) if token else sign_in_or_up(client, name, new_name, invitation)
        if preferences.seek and not me["program"]:
            raise click.UsageError("--seek needs an account that says that it is a program.")
        say(f"Playing as {me['name']} (player:{me['id']}) on {url}")
        _check_players(client, preferences.acceptance)
        if tournament:
            enter(client, me["id"], tournament, entry_code, say)
        runner = TournamentBot if tournament else OnlineBot
        sessions, scorecard = Sessions(client, bots), Scorecard(say)
        try:
            runner(client, me["id"], preferences, sessions, scorecard, report_forfeit).run()
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        finally:
            sessions.stop()
            if scorecard.played:
                say(f"Won {scorecard.won} of {scorecard.played}.")
            if sessions:
                say(f"Unfinished: {len(sessions)}. The same command goes on with them.")


def _refuse_choices_of_games() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name in CHOICES_OF_GAMES:
            raise click.UsageError(
                f"A tournament chooses the games, so leave out {option.opts[0]}."
            )


def _preferences(
    against: tuple[str, ...],
    seek: bool,
    variant: str | None,
    rules: dict[str, Any],
    joins_open_games: bool | None,
    games: int | None,
    at_once: int,
    tournament: str | None,
    accept_from: tuple[str, ...],
    **accepted: Any,
) -> GamePreferences:
    new_game = None
    if against:
        check_table(variant or "rummy", rules, 1 + len(against))
        plans = (each.strip().lower() for each in against)
        seats = [plan if plan == "open" or ":" in plan else f"bot:{plan}" for plan in plans]
        new_game = {"variant": variant or "rummy", "seats": ["me", *seats], "rules": rules}
    if seek:
        check_table(variant or "rummy", rules, 2)
    elif rules and not against:
        raise click.UsageError(
            "--rule is for --against and --seek. For others' games, use --accept-rule."
        )
    creators = {each.strip().lower().removeprefix("player:") for each in accept_from}
    acceptance = Acceptance(creators, **accepted)
    if (acceptance.min_clock or 0) > (acceptance.max_clock or math.inf):
        raise click.UsageError("--min-clock is longer than --max-clock.")
    joins = not (against or tournament) if joins_open_games is None else joins_open_games
    terms = {"variant": variant or "rummy", "rules": rules} if seek else None
    return GamePreferences(variant, new_game, terms, joins, acceptance, games, at_once, tournament)


def _sandbox(memory_mb: int) -> Sandbox:
    sandbox = Sandbox(memory_mb, hidden=tuple(token_folder().glob("*")))
    sandbox.check()
    return sandbox


def _check_players(client: Client, acceptance: Acceptance) -> None:
    """Refuse a name given in place of an id: the bot would decline everybody."""
    for player_id in acceptance.creators:
        try:
            client.get_player(player_id)
        except ApiError as error:
            problem = f"{printable(error.detail)} Give a player's id, not a name."
            raise click.BadParameter(problem, param_hint="--accept-from") from None
