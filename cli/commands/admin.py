"""`rommi admin`: what an operator does about players, games and tournaments."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from rommi.domain.game import Refusal
from rommi.domain.game.state import DAY
from rommi.domain.names import checked_player_name
from rommi.domain.plain_text import counted, printable
from rommi.domain.services.maintenance.admin import Admin
from rommi.domain.services.maintenance.lookup import (
    all_players,
    game_called,
    players_called,
    readable_tournaments,
    tournament_called,
)
from rommi.domain.services.maintenance.opponents import MAX_GAMES, latest_games
from rommi.domain.services.maintenance.stored_logs import Damaged
from rommi.domain.services.write_path import now
from rommi.domain.store import Store
from rommi.domain.store.players import Profile

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.admin_reports import (
    candidates,
    log_report,
    moment,
    named,
    player_report,
    players_report,
    tournament_report,
    tournaments_report,
)
from ..terminal.operator_progress import Terminal

MAX_REASON_LENGTH = 500
MAX_CANDIDATES = 20


def _checked_reason(_context: click.Context, _option: click.Parameter, text: str) -> str:
    if len(text) > MAX_REASON_LENGTH:
        raise click.BadParameter(f"A reason can have {MAX_REASON_LENGTH} characters at most.")
    return text.encode(errors="replace").decode().strip()  # An argument need not be UTF-8.


def _checked_name(
    _context: click.Context, _argument: click.Parameter, text: str | None
) -> str | None:
    try:
        return None if text is None else checked_player_name(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _checked_url(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not text.lower().startswith(("http://", "https://")):
        raise click.BadParameter(
            "Give the address that players open, such as https://club.example."
        )
    return text and text.partition("#")[0].rstrip("/")


reason_option = click.option(
    "--reason", default="", callback=_checked_reason, help="Why, for the log."
)

url_option = click.option(
    "--url", callback=_checked_url, help="The server's address, to print a link in place of a code."
)


@click.group()
def admin() -> None:
    """Deal with players, games and tournaments, and invite people.

    Works on the data folder, or on the Redis at ROMMI_REDIS_URL. The server may be running.
    PLAYER is an id, or a name that is like no other. GAME and TOURNAMENT are ids, or links.
    Each act is logged, and is safe to repeat.
    """


@admin.command()
@data_option
def players(data: Path) -> None:
    """List all players, the newest last."""
    with _opened(data) as (store, terminal):
        profiles = all_players(store)
        for line in players_report(store, profiles) if profiles else ["Nobody has signed up."]:
            terminal.say(line)


@admin.command()
@click.argument("player")
@data_option
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_GAMES),
    default=20,
    show_default=True,
    help="The most rows in each table.",
)
def show(player: str, data: Path, limit: int) -> None:
    """Show a player's ratings, opponents and games."""
    with _opened(data) as (store, terminal):
        profile = _player(store, player)
        games = list(latest_games(store, profile.player.id, terminal))
        for line in player_report(store, profile, games, limit):
            terminal.say(line)


@admin.command()
@click.argument("player")
@data_option
@reason_option
def ban(player: str, data: Path, reason: str) -> None:
    """Shut a player out, and give up their games."""
    with _opened(data) as (store, terminal):
        given_up = Admin(store, reason).ban(profile := _player(store, player))
        if profile.status == "banned" and not given_up:
            terminal.say(f"{named(profile)} is banned already.")
        else:
            terminal.say(f"Banned {named(profile)}, and gave up {counted(given_up, 'game')}.")


@admin.command()
@click.argument("player")
@data_option
@reason_option
def unban(player: str, data: Path, reason: str) -> None:
    """Give a banned player their tokens and standings back."""
    with _opened(data) as (store, terminal):
        Admin(store, reason).unban(profile := _player(store, player))
        was_banned = profile.status == "banned"
        terminal.say(
            f"Unbanned {named(profile)}." if was_banned else f"{named(profile)} is not banned."
        )


@admin.command()
@click.argument("player")
@click.argument("name", required=False, callback=_checked_name)
@data_option
@reason_option
def rename(player: str, name: str | None, data: Path, reason: str) -> None:
    """Give a player NAME, or else one such as "Player 4kq2"."""
    with _opened(data) as (store, terminal):
        profile = _player(store, player)
        Admin(store, reason).rename(profile, name := name or f"Player {profile.player.id[:4]}")
        if name == profile.player.name:
            terminal.say(f"{named(profile)} has that name already.")
        else:
            terminal.say(f"Renamed {named(profile)} to {name}.")


@admin.command()
@click.argument("player")
@data_option
@reason_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(player: str, data: Path, reason: str, yes: bool) -> None:
    """Delete an account for good, as its player could."""
    with DataLocation(data).opened() as store, _explained():
        profile = _player(store, player)
        name, is_new = printable(named(profile)), profile.status != "deleted"
        if is_new and not yes:
            click.confirm(f"Delete {name}? No backup brings the account back here.", abort=True)
        Admin(store, reason).delete(profile)
    click.echo(f"Deleted {name}." if is_new else f"{profile.player.id} is deleted already.")


@admin.command()
@click.argument("player")
@data_option
@reason_option
@url_option
def recover(player: str, data: Path, reason: str, url: str | None) -> None:
    """Print a code that lets a player back in.

    It takes the place of their own recovery code, and works once. Whoever has it gets the account.
    """
    with _opened(data) as (store, terminal):
        code = Admin(store, reason).recover(profile := _player(store, player))
        terminal.say(f"{url}/#/device/{code}" if url else code)
        if terminal.console.is_terminal:
            terminal.warn(f'It signs in once as {named(profile)}, under "Sign in".')


@admin.command()
@click.argument("game")
@data_option
@reason_option
def abort(game: str, data: Path, reason: str) -> None:
    """End an unfinished game, with no winner and no rating."""
    with _opened(data) as (store, terminal):
        Admin(store, reason).abort(found := game_called(store, game))
        terminal.say(
            f"Game {found.id} is aborted already."
            if found.called_off
            else f"Aborted game {found.id}."
        )


@admin.command()
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@data_option
@reason_option
def void(games: tuple[str, ...], data: Path, reason: str) -> None:
    """Make ratings as if these games had not been played.

    This cannot be undone. It rates all other games again, so name all the games in one command.
    """
    with _opened(data) as (store, terminal):
        found = {game.id: game for game in (game_called(store, each) for each in games)}
        voided = Admin(store, reason).void(list(found.values()), terminal)
        terminal.say(f"Voided {counted(voided, 'game')}, and worked out the ratings again.")
        if voided < len(found):
            terminal.say(f"Void already: {counted(len(found) - voided, 'game')}.")


@admin.command()
@click.argument("tournament", required=False)
@data_option
def tournaments(tournament: str | None, data: Path) -> None:
    """List all tournaments, the newest last, or show one."""
    with _opened(data) as (store, terminal):
        if tournament is None:
            lines = tournaments_report(readable_tournaments(store, terminal))
        else:
            lines = tournament_report(store, tournament_called(store, tournament))
        for line in lines:
            terminal.say(line)


@admin.command()
@click.argument("tournament")
@data_option
@reason_option
def cancel(tournament: str, data: Path, reason: str) -> None:
    """End a tournament, as its organiser could."""
    with _opened(data) as (store, terminal):
        Admin(store, reason).cancel(found := tournament_called(store, tournament))
        terminal.say(
            f"Tournament {found.id} is cancelled already."
            if found.cancelled
            else f"Cancelled tournament {found.id}."
        )


@admin.command()
@data_option
@reason_option
@click.option("--count", type=click.IntRange(1, 1000), default=1, help="How many codes to print.")
@click.option(
    "--days",
    type=click.IntRange(1, 3650),
    default=14,
    show_default=True,
    help="How long they can be used.",
)
@url_option
def invite(data: Path, reason: str, count: int, days: int, url: str | None) -> None:
    """Print a code with which one person can sign up.

    It is needed where ROMMI_SIGN_UP is `invite`. Only its hash is stored, so it is shown once.
    """
    with _opened(data) as (store, terminal):
        operator, expires_at = Admin(store, reason), now() + days * DAY
        for _ in range(count):
            code = operator.invite(expires_at)
            terminal.say(f"{url}/#/invite/{code}" if url else code)
        if terminal.console.is_terminal:
            terminal.warn(f"A code signs up one person, until {moment(expires_at)}.")


@admin.command()
@data_option
@click.option(
    "--limit",
    type=click.IntRange(1, 100_000),
    default=100,
    show_default=True,
    help="How many of the latest acts to show.",
)
def log(data: Path, limit: int) -> None:
    """Show what has been done, the latest last."""
    with _opened(data) as (store, terminal):
        acts = store.admin_log.latest(limit + 1)
        if len(acts) > limit:
            terminal.say("There are earlier acts; see --limit.")
        for line in log_report(store, acts[-limit:]) if acts else ["Nothing has been logged."]:
            terminal.say(line)


@contextmanager
def _opened(data: Path) -> Iterator[tuple[Store, Terminal]]:
    with DataLocation(data).opened() as store, _explained(), Terminal() as terminal:
        yield store, terminal


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(printable(refusal.detail)) from None
    except Damaged as damage:
        raise click.ClickException(printable(str(damage))) from None


def _player(store: Store, text: str) -> Profile:
    found, shown = players_called(store, text), printable(text, 80)
    if not found:
        raise click.ClickException(f'No player has the id or the name "{shown}".')
    if len(found) > 1:
        lines = [f'{len(found):,} players have a name like "{shown}". Give the id of one:']
        lines += candidates(found[:MAX_CANDIDATES])
        if len(found) > MAX_CANDIDATES:
            lines.append(f"  and {len(found) - MAX_CANDIDATES:,} who signed up later")
        raise click.ClickException("\n".join(map(printable, lines)))
    return found[0]
