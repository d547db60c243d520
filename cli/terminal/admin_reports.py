"""The lines of `rommi admin show`, `players`, `tournaments` and `log`.

In a table, what a user wrote comes last, so that it can neither shift nor imitate a column.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from rommi.domain.game import Game
from rommi.domain.game.times import format_time
from rommi.domain.plain_text import counted
from rommi.domain.ratings import counts
from rommi.domain.services.maintenance.opponents import (
    MAX_GAMES,
    opponents_in,
    results_by_opponent,
)
from rommi.domain.store import Store
from rommi.domain.store.admin_log import GAME_ACTS, Act
from rommi.domain.store.players import Profile
from rommi.domain.tournament import Tournament
from rommi.domain.tournament.standings import standings

Row = Sequence[object]


def moment(at: int) -> str:
    return f"{format_time(at)[:19]}Z"


def named(profile: Profile) -> str:
    return f"{profile.player.name} ({profile.player.id})"


def player_report(store: Store, profile: Profile, games: list[Game], limit: int) -> Iterator[str]:
    player_id = profile.player.id
    yield named(profile)
    program = "; a program" if profile.program else ""
    yield f"Signed up {moment(profile.created_at)}; {profile.status}{program}."
    ratings = [
        (variant, f"{each.skill.rating:.1f}", each.games, each.wins, _yes(each.provisional))
        for variant, each in store.ratings.of(f"player:{player_id}").items()
    ]
    yield from _section("Ratings", ("variant", "rating", "games", "wins", "provisional"), ratings)

    results = results_by_opponent(games, player_id)
    kinds = "games", "won", "lost", "resigned"
    opponents = [
        (
            name.removeprefix("player:"),
            *(results[name][kind] for kind in kinds),
            *_about(store, name),
        )
        for name in list(results)[:limit]
    ]
    span = f"{'the latest ' * (len(games) == MAX_GAMES)}{counted(len(games), 'game')}"
    title = f"{counted(len(results), 'opponent')} in {span}{_shown(limit, len(results))}"
    header = "opponent", "games", "won", "lost", "they resigned", "their rated games"
    yield from _section(title, (*header, "signed up", "status", "name"), opponents)

    header = "game", "time", "variant", "result", "deals", "rated"
    rows = [_game_row(store, game, player_id) for game in games[:limit]]
    yield from _section(f"Games{_shown(limit, len(games))}", (*header, "against"), rows)

    acts = deque((act for act in store.admin_log if act.target == player_id), maxlen=limit)
    rows = [(moment(act.at), act.act, act.reason) for act in acts]
    yield from _section("Log", ("time", "act", "reason"), rows)


def players_report(store: Store, profiles: Iterable[Profile]) -> Iterator[str]:
    rows = [
        (
            each.player.id,
            moment(each.created_at),
            each.status,
            _yes(each.program),
            _rated_games(store, f"player:{each.player.id}"),
            _yes(store.tokens.recovery_code_made_at(each.player.id) is not None),
            each.player.name,
        )
        for each in profiles
    ]
    header = "id", "signed up", "status", "program", "rated games", "recovery code", "name"
    return _table([header, *rows])


def tournaments_report(tournaments: Iterable[Tournament]) -> Iterator[str]:
    rows = sorted(map(_tournament_row, tournaments), key=lambda row: str(row[1]))
    header = "id", "set up", "status", "format", "variant", "round", "players", "organiser", "name"
    yield from _table([header, *rows]) if rows else ["Nobody has set up a tournament."]


def tournament_report(store: Store, tournament: Tournament) -> Iterator[str]:
    yield from tournaments_report([tournament])
    profiles = store.players.profiles(tournament.players)
    names = {player: profile.player.name for player, profile in profiles.items()}
    places = [
        (rank, player, f"{points:g}", _yes(withdrawn), names.get(player, ""))
        for rank, player, points, _, withdrawn in standings(tournament)
    ]
    yield from _section("Standings", ("rank", "id", "points", "withdrawn", "name"), places)
    games = [(each.round, each.game, *each.players) for each in tournament.undecided.values()]
    yield from _section("Undecided games", ("round", "id", "seat 0", "seat 1"), games)


def log_report(store: Store, acts: Sequence[Act]) -> Iterator[str]:
    """A player has their present name, since the log keeps none."""
    profiles = store.players.profiles([act.target for act in acts])
    for act in acts:
        if act.act in GAME_ACTS:
            target = f"game:{act.target}"
        elif act.act == "cancel":
            target = f"tournament:{act.target}"
        else:
            name = profiles[act.target].player.name if act.target in profiles else None
            target = f"player:{act.target} ({name or 'has not signed up'})"
        yield f"{moment(act.at)}  {act.act:7}  {target}  {act.reason}".rstrip()


def candidates(profiles: Iterable[Profile]) -> Iterator[str]:
    """The last column spells out the letters that can pass for Latin ones, or cannot be seen."""
    rows = [
        (each.player.id, moment(each.created_at), each.status, name, ascii(name)[1:-1])
        for each in profiles
        for name in [each.player.name]
    ]
    return _table([("id", "signed up", "status", "name", "spelling"), *rows])


def _rated_games(store: Store, competitor: str) -> int:
    return sum(standing.games for standing in store.ratings.of(competitor).values())


def _about(store: Store, competitor: str) -> Row:
    rated_games = _rated_games(store, competitor)
    if profile := store.players.profile(competitor.removeprefix("player:")):
        return rated_games, moment(profile.created_at), profile.status, profile.player.name
    return rated_games, "", "", ""


def _game_row(store: Store, game: Game, player_id: str) -> Row:
    if game.winners:
        result = "won" if game.seat_of(player_id) in game.winners else "lost"
        result = "drawn" if len(game.winners) == len(game.seats) else result
        result += f" ({game.end_reason})"
    else:
        result = game.end_reason or game.called_off or game.status
    rated = "void" if store.ratings.is_void(game.id) else _yes(counts(game))
    deals = game.deal.number if game.deal else 0
    against = " ".join(opponents_in(game, player_id).values()).replace("player:", "")
    return game.id, moment(game.updated_at), game.variant.name, result, deals, rated, against


def _tournament_row(tournament: Tournament) -> Row:
    terms, rounds = tournament.terms, tournament.rounds
    return (
        tournament.id,
        moment(tournament.created_at),
        "cancelled" if tournament.cancelled else tournament.end_reason or tournament.status,
        terms.format,
        terms.variant.name,
        f"{tournament.round} of {rounds}" if rounds else "",
        len(tournament.players),
        tournament.created.organiser,
        terms.name,
    )


def _section(title: str, header: Row, rows: Sequence[Row]) -> Iterator[str]:
    if rows:
        yield from ("", f"{title}:", *_table([header, *rows]))


def _table(rows: Sequence[Row]) -> Iterator[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        yield f"  {'  '.join(cells)}".rstrip()


def _shown(limit: int, total: int) -> str:
    return f" ({limit:,} of {total:,} shown; see --limit)" if total > limit else ""


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
