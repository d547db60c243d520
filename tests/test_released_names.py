"""Every name that a release's docs showed to users goes on working."""

from importlib import import_module

import click
import pytest

from rommi.cli.main import rommi
from rommi.domain import Table
from rommi.server.settings import read_settings

PYTHON_NAMES = {
    "client": "ApiError Client UnexpectedReply Unreachable",
    "domain": "Move Refusal Table",
    "domain.audit": "Fault NewerRecord Report Unreadable check_log entries_of read_keys "
    "read_records verify",
    "domain.bots": "BOTS",
    "domain.bots.expert": "value_gin value_rummy",
    "learning": "bot env gym_env",
}
TABLE_ATTRIBUTES = (
    "at copy events finished from_record hand legal_moves log play record redeal scores state "
    "text turn version view winners"
)
COMMANDS = {
    "serve": "--host --port --data --salvage",
    "api": "--host --port",
    "worker": "--data --no-dispatcher",
    "dispatcher": "",
    "verify": "--keys --commitment --entropy --json",
    "replay": "--seat --at --game",
    "review": "--game --player --seat --grade --json",
    "export": "--force",
    "arena": "--variant --rule --games --seed --round-robin --sprt --sprt-margin --jobs "
    "--move-seconds --load-seconds --sandbox --memory-mb --forfeits --records --resume --html "
    "--json",
    "bot": "--url --name --invitation --token --against --seek --variant --rule --open --no-open "
    "--games --at-once --accept-from --min-clock --max-clock --accept-rule --standard-rules "
    "--move-seconds --load-seconds --sandbox --memory-mb --forfeits",
    "admin abort": "--data --reason",
    "admin ban": "--data --reason",
    "admin delete": "--data --reason --yes",
    "admin invite": "--data --reason --count --days --url",
    "admin log": "--data --limit",
    "admin rename": "--data --reason",
    "admin show": "--data --limit",
    "admin unban": "--data --reason",
    "admin void": "--data --reason",
    "audit": "--data --json",
    "rebuild": "--data --salvage",
    "backup": "--data --force",
    "restore": "--data",
}
SETTINGS = {
    "API_PROCESSES": "2",
    "ARCHIVE_AFTER_SECONDS": "2",
    "ARCHIVE_URL": "sqlite:///archive",
    "CORS_ORIGINS": "https://example.org",
    "FROZEN_SECONDS": "3",
    "HEARTBEAT_SECONDS": "2",
    "LIMIT_BOT_TABLES": "2",
    "LIMIT_GAMES": "2",
    "LIMIT_PLAYER": "2/2",
    "LIMIT_REVIEWS": "2/2",
    "LIMIT_SIGN_UPS": "2/2",
    "LIMIT_SPECTATOR": "2/2",
    "LIMIT_STREAMS": "2",
    "LOG_LEVEL": "error",
    "QUEUE_URL": "unix:///queue",
    "RATE_LIMIT": "off",
    "REDIS_URL": "unix:///store",
    "SIGNING_KEY": "A" * 43 + "=",
    "SIGN_UP": "invite",
    "SLOW_CLIENT_SECONDS": "2",
    "TRUSTED_PROXIES": "2",
    "WEBHOOK_HOSTS": "example.org",
    "WORKERS": "2",
}


@pytest.mark.parametrize(("module", "names"), PYTHON_NAMES.items(), ids=PYTHON_NAMES)
def test_a_python_name_imports(module, names):
    assert set(names.split()) <= set(dir(import_module(f"rommi.{module}")))


def test_a_table_has_its_attributes():
    assert set(TABLE_ATTRIBUTES.split()) <= set(dir(Table()))


@pytest.mark.parametrize(("name", "flags"), COMMANDS.items(), ids=COMMANDS)
def test_a_command_has_its_flags(name, flags):
    command = rommi
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    offered = {flag for each in command.params for flag in each.opts + each.secondary_opts}
    assert set(flags.split()) <= offered


@pytest.mark.parametrize(("name", "value"), SETTINGS.items(), ids=SETTINGS)
def test_a_setting_has_an_effect(name, value):
    assert read_settings({f"ROMMI_{name}": value}) != read_settings({})
