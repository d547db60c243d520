"""`rommi audit`: check every stored log."""

import json
from collections import Counter
from pathlib import Path

import click

from rommi.domain.game.variants import UnknownVariant
from rommi.domain.plain_text import counted
from rommi.domain.services.maintenance.audit import audit_game

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.operator_progress import Terminal


@click.command()
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game.")
def audit(data: Path, as_json: bool) -> None:
    """Check every stored game, as `rommi verify` checks a record.

    Reads the data folder, or the Redis at ROMMI_REDIS_URL. The server may be running.

    Exits with 1 if a game is wrong, and otherwise with 2 if one is of an unknown variant.
    """
    location, games = DataLocation(data), Counter[str]()
    with location.opened() as store, Terminal() as terminal:
        for game_id in terminal.through_games("Auditing games", store):
            try:
                report = audit_game(store, game_id)
            except UnknownVariant as unknown:
                games["unknown"] += 1
                line = json.dumps({"game": game_id, "ok": False, "error": unknown.detail})
                terminal.say(line if as_json else f"Game {game_id} is not checked. {unknown}")
                continue
            games["wrong" if not report.ok else "finished" if report.finished else "going"] += 1
            if as_json:
                terminal.say(json.dumps({**report.as_json(), "finished": report.finished}))
            elif not report.ok:
                terminal.say(f"WRONG game {game_id}: {report.fault}")
    if not as_json:
        unchecked = f", {games['unknown']:,} of an unknown variant" if games["unknown"] else ""
        click.echo(
            f"Audited {counted(games.total(), 'game')} in {location}: "
            f"{games['finished']:,} finished and signed, {games['going']:,} right so far, "
            f"{games['wrong']:,} wrong{unchecked}."
        )
    raise SystemExit(1 if games["wrong"] else 2 if games["unknown"] else 0)
