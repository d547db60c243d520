"""`rommi audit`: check every stored log."""

import json
from collections import Counter
from pathlib import Path

import click

from rommi.domain.game.variants import UnknownVariant
from rommi.domain.plain_text import counted
from rommi.domain.services.maintenance.audit import audit_game, audit_tournament
from rommi.domain.store import Store, keys

from ..options.data_location import DataLocation
from ..options.server import data_option
from ..terminal.operator_progress import Terminal


@click.command()
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each log.")
def audit(data: Path, as_json: bool) -> None:
    """Check every stored game and tournament, as `rommi verify` checks a record.

    Reads the data folder, or the Redis at ROMMI_REDIS_URL. The server may be running.

    Exits with 1 if one is wrong, and otherwise with 2 if one is of an unknown variant.
    """
    location = DataLocation(data)
    with location.opened() as store, Terminal() as terminal:
        ids = terminal.through_games("Auditing games", store)
        games = Counter(_verdict(store, each, terminal, as_json) for each in ids)
        ids = terminal.through("Auditing tournaments", store.log.tournament_ids())
        tournaments = Counter(_verdict(store, each, terminal, as_json) for each in ids)
    if not as_json:
        click.echo(f"Audited {counted(games.total(), 'game')} in {location}: {_summary(games)}.")
    if tournaments and not as_json:
        click.echo(
            f"Audited {counted(tournaments.total(), 'tournament')}: {_summary(tournaments)}."
        )
    both = games + tournaments
    raise SystemExit(1 if both["wrong"] else 2 if both["unknown"] else 0)


def _verdict(store: Store, log_id: str, terminal: Terminal, as_json: bool) -> str:
    """Audits one log, and prints what there is to say about it."""
    kind = keys.kind_of(log_id)
    try:
        report = audit_game(store, log_id) if kind == "game" else audit_tournament(store, log_id)
    except UnknownVariant as unknown:
        line = json.dumps({kind: log_id, "ok": False, "error": unknown.detail})
        terminal.say(line if as_json else f"{kind.title()} {log_id} is not checked. {unknown}")
        return "unknown"
    if as_json:
        terminal.say(json.dumps({**report.as_json(), "finished": report.finished}))
    elif not report.ok:
        terminal.say(f"WRONG {kind} {log_id}: {report.fault}")
    return "wrong" if not report.ok else "finished" if report.finished else "going"


def _summary(verdicts: Counter[str]) -> str:
    unchecked = f", {verdicts['unknown']:,} of an unknown variant" if verdicts["unknown"] else ""
    return (
        f"{verdicts['finished']:,} finished and signed, {verdicts['going']:,} right so far, "
        f"{verdicts['wrong']:,} wrong{unchecked}"
    )
