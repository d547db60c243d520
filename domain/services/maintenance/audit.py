"""Checking a stored game as `rommi verify` checks a record."""

from ...audit import Fault, Report, check_log
from ...game import VARIANTS
from ...game.events import GameCreated
from ...store import Store
from .stored_logs import Damaged, expecting_damage, require_own, stored_entries


def audit_game(store: Store, game_id: str) -> Report:
    """Raises `UnknownVariant` if the rules to check it by are not installed."""
    entries = []
    try:
        entries = list(stored_entries(store, game_id))
        if isinstance(created := entries[0].event, GameCreated):
            VARIANTS.require(created.variant.name, created.variant.rules)
        # After the log: a worker may have signed it with a key that it has only just published.
        public_keys = store.public_keys.all()
        with expecting_damage():
            report = check_log(entries, public_keys)
        if not report.ok:
            return Report(game_id, len(entries), report.fault, report.state, report.signed_by)
        require_own(game_id, report.game)
        return report
    except Damaged as damage:
        return Report(game_id, len(entries), Fault(None, str(damage)), None)
