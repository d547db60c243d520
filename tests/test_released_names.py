"""Every name that a release exported or documented goes on working. Only add to these lists."""

from importlib import import_module

import click
import pytest

from rommi.cli.main import rommi
from rommi.domain import Table
from rommi.domain.game import Variant
from rommi.server.settings import read_settings
from tests.domain.audit.games import log_of

PYTHON_NAMES = {
    "cli.account": "account",
    "domain": "Move Refusal Table",
    "domain.audit": "Fault Report SigningKey Unreadable check_log entries_of make_record read_keys "
    "read_records verify",
    "domain.bots": "BOTS Bot Choose",
    "domain.bots.expert": "play_gin play_rummy",
    "domain.game": "VARIANTS Game Json Move Refusal Variant Viewer after begin create decide "
    "event_view evolve game_view legal_moves parse_move replay variant_named",
    "domain.game.variants": "VARIANTS Gin Rummy Variant variant_named",
    "domain.store": "Store StoreUnavailable",
    # What a variant is written with. tests/domain/game/test_third_variant.py uses them.
    "domain.game.commands": "CheckClock",
    "domain.game.deadwood": "arrange",
    "domain.game.events": "DealEnded Knocked",
    "domain.game.moves": "DRAW_FROM_STOCK TAKE_DISCARD Discard Draw Knock",
    "domain.game.turn": "discard draw hands_after legal_discards require_phase",
    "domain.game.variants.options": "choice number switch",
}
ATTRIBUTES = {
    "Table": "at copy events finished from_record hand legal_moves play redeal scores text turn "
    "version view winners",
    "Variant": "bonus deal_facts first_phase hand_size is_last_turn legal_moves pack play score "
    "unknown",
}
COMMANDS = {
    "serve": "--host --port --data",
    "api": "--host --port",
    "worker": "--data --dispatcher --no-dispatcher",
    "dispatcher": "",
    "verify": "--keys --commitment --entropy --json",
    "replay": "--seat --at --game",
    "arena": "--variant --rule --games --seed --jobs --move-seconds --forfeits --json",
    "bot": "--url --name --token --against --variant --rule --open --no-open --games --at-once "
    "--forfeits",
    "audit": "--data --json",
    "rebuild": "--data",
    "backup": "--data --force",
    "restore": "--data",
}
SETTINGS = {
    "API_PROCESSES": "2",
    "CORS_ORIGINS": "https://example.org",
    "HEARTBEAT_SECONDS": "2",
    "LIMIT_GAMES": "2",
    "LIMIT_PLAYER": "2/2",
    "LIMIT_SIGN_UPS": "2/2",
    "LIMIT_SPECTATOR": "2/2",
    "LIMIT_STREAMS": "2",
    "LOG_LEVEL": "error",
    "QUEUE_URL": "unix:///queue",
    "RATE_LIMIT": "off",
    "REDIS_URL": "unix:///store",
    "SIGNING_KEY": "A" * 43 + "=",
    "SLOW_CLIENT_SECONDS": "2",
    "TRUSTED_PROXIES": "2",
    "WORKERS": "2",
}


@pytest.mark.parametrize(("module", "names"), PYTHON_NAMES.items(), ids=PYTHON_NAMES)
def test_a_python_name_imports(module, names):
    assert set(names.split()) <= set(dir(import_module(f"rommi.{module}")))


def test_the_documented_attributes_are_there():
    for kind in (Table, Variant):
        assert set(ATTRIBUTES[kind.__name__].split()) <= set(dir(kind))


def test_account_gives_lines_of_rich_text():
    lines = import_module("rommi.cli.account").account(log_of("packs"), "all", stop_at=5)
    assert next(lines).plain == "Gin Rummy, practice game packs"


@pytest.mark.parametrize(("name", "flags"), COMMANDS.items(), ids=COMMANDS)
def test_a_command_has_its_flags(name, flags):
    command = rommi.get_command(click.Context(rommi), name)
    offered = {flag for each in command.params for flag in each.opts + each.secondary_opts}
    assert set(flags.split()) <= offered


@pytest.mark.parametrize(("name", "value"), SETTINGS.items(), ids=SETTINGS)
def test_a_setting_has_an_effect(name, value):
    assert read_settings({f"ROMMI_{name}": value}) != read_settings({})
