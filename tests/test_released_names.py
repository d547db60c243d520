"""Every name that a release's docs showed to users goes on working."""

from importlib import import_module

import click
import pytest

from rommi.cli.main import rommi
from rommi.client import Client, LiveGame
from rommi.domain import Table
from rommi.domain.variant_kit import Variant
from rommi.learning import Encoding
from rommi.server.settings import read_settings

PYTHON_NAMES = {
    "client": "ApiError Client LiveGame UnexpectedReply Unreachable",
    "domain": "Move Refusal Table",
    "domain.audit": "Fault NewerRecord Report UnknownRules Unreadable check_log entries_of "
    "read_keys read_records verify",
    "domain.bots": "BOTS",
    "domain.bots.expert": "value_gin value_rummy",
    "domain.variant_kit": "DRAW_FROM_STOCK JOKER NO_SCORE TAKE_DISCARD Arrangement Card Cards "
    "Deal DealEnded Declare Declared Discard Draw Drop Event Example Game Gin Indian Knock "
    "Knocked LayMeld LayOff Lesson MeldRules Move Note Pass PlayerDropped Refusal Romme Rummy "
    "Rummy500 Score ScoreLine Seat SwapJoker UpcardPassed Variant arrange choice discard draw "
    "draw_from_new_stock fresh_pack hands_after legal_discards number points require_held "
    "require_phase switch without",
    "learning": "Encoding bot env gym_env",
}
CLASS_ATTRIBUTES = {
    Client: "abort_game block_player cancel_tournament check_authorization check_move close "
    "create_authorization create_device_code create_game create_player create_recovery_code "
    "create_seek create_token create_tournament decline_game delete_me delete_webhook export_me "
    "find_game get_game get_guide get_hint get_leaderboard get_me get_player get_record "
    "get_recovery get_review get_server get_tournament get_tournament_record get_webhook "
    "join_game join_tournament leave_game list_blocks list_bots list_events list_games list_keys "
    "list_rating_changes list_records list_seeks list_tokens list_tournament_events "
    "list_tournaments list_variants play play_move play_tournament redeem_device_code "
    "rematch_game replace_token request request_review revoke_token search_players set_webhook "
    "sign_up start_game start_tournament stream_game stream_player stream_tournament token "
    "unblock_player update_me withdraw_from_tournament withdraw_seek",
    LiveGame: "deal_events play refresh take_turn wait",
    Variant: "bonus_lines count duty eliminates features first_phase hand_size how_to_play "
    "is_wild legal_moves meld_rules next_seat notes pack play prompt score shows_wild_card terms "
    "value warning wins",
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
    "export": "--force --deals",
    "arena": "--variant --rule --games --seed --round-robin --sprt --sprt-margin --jobs "
    "--move-seconds --load-seconds --sandbox --memory-mb --forfeits --records --resume --html "
    "--json",
    "bot": "--url --name --invitation --token --against --seek --variant --rule --open --no-open "
    "--games --at-once --accept-from --min-clock --max-clock --accept-rule --standard-rules "
    "--move-seconds --load-seconds --sandbox --memory-mb --forfeits --tournament --entry-code",
    "admin abort": "--data --reason",
    "admin ban": "--data --reason",
    "admin cancel": "--data --reason",
    "admin delete": "--data --reason --yes",
    "admin invite": "--data --reason --count --days --url",
    "admin log": "--data --limit",
    "admin players": "--data",
    "admin recover": "--data --reason --url",
    "admin rename": "--data --reason",
    "admin show": "--data --limit",
    "admin tournaments": "--data",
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
    "LIMIT_STORAGE_MB": "2",
    "LIMIT_STREAMS": "2",
    "LIMIT_TOURNAMENTS": "2",
    "LOG_LEVEL": "error",
    "METRICS_TOKEN": "a-token-for-prometheus",
    "PUBLIC_URL": "https://example.org",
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


def test_an_encoding_has_its_attributes():
    names = "action actions fields move moves observe of shapes"
    assert set(names.split()) <= set(dir(Encoding("gin", seats=2)))


@pytest.mark.parametrize("kind", CLASS_ATTRIBUTES)
def test_a_class_has_its_attributes(kind):
    assert set(CLASS_ATTRIBUTES[kind].split()) <= set(dir(kind))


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
