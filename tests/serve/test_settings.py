import re
from pathlib import Path

import pytest

from rommi.api.settings import Limits
from rommi.domain.store.rate_limits import Rate
from rommi.domain.user_error import UserError
from rommi.server.settings import read_settings
from tests.fixtures.stopped import succeeds

RUNNING = Path(__file__).parents[2] / "docs" / "running.md"


def settings(**given):
    return read_settings({f"ROMMI_{name}": value for name, value in given.items()})


def refusal(**given):
    with pytest.raises(UserError) as caught:
        settings(**given)
    return str(caught.value)


def test_the_docs_have_every_setting_with_its_default():
    asked = set()

    class Spy(dict):
        def get(self, name, default):
            asked.add(name)
            return default

    defaults = read_settings(Spy())
    rows = dict(re.findall(r"^\| `(ROMMI_\w+)` \| (?:`(.*?)`)?", RUNNING.read_text(), re.MULTILINE))

    assert rows.keys() == asked | {"ROMMI_HOST", "ROMMI_PORT", "ROMMI_DATA"}
    assert read_settings(rows) == defaults


def test_blanks_and_letter_case_do_not_matter():
    read = settings(LOG_LEVEL=" Debug\r", WORKERS="", LIMIT_PLAYER="5 / 2s", LIMIT_GAMES="OFF")

    assert (read.log_level, read.workers) == ("debug", 1)
    assert (read.api.limits.per_player, read.api.limits.unfinished_games) == (Rate(5, 2), None)


def test_one_switch_turns_all_limits_off():
    assert settings(RATE_LIMIT="Off", LIMIT_GAMES="3").api.limits == Limits()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("API_PROCESSES", "0"),
        ("HEARTBEAT_SECONDS", "nan"),
        ("LIMIT_PLAYER", "10/0"),
        ("LIMIT_STREAMS", "-1"),
        ("LOG_LEVEL", "loud"),
        ("RATE_LIMIT", "maybe"),
        ("TRUSTED_PROXIES", "10.0.0.1"),
        ("WORKERS", "two\nor three"),
    ],
)
def test_a_bad_value_is_named_in_one_line(name, value):
    assert re.fullmatch(rf"ROMMI_{name}: {re.escape(repr(value))} is .*", refusal(**{name: value}))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SIGNING_KEY", "hunter2"),
        ("METRICS_TOKEN", "hunter2"),
        ("REDIS_URL", ":hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2/x@127.0.0.1"),
        ("REDIS_URL", "redis://:1/hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:1#hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:[hunter2]@127.0.0.1"),
        ("QUEUE_URL", "redis://user:hunter2"),
        ("QUEUE_URL", "unix://hunter2"),
    ],
)
def test_a_bad_secret_is_not_repeated(name, value):
    message = refusal(**{name: value})

    assert message.startswith(f"ROMMI_{name}: ")
    assert "hunter2" not in message


def test_a_misspelt_name_is_noticed_and_the_variables_of_clients_are_not():
    read = settings(REDIS_ULR="x", workers="2", TOKEN="x", URL="x", PORT="1")

    assert read.misspelt == {"ROMMI_REDIS_ULR": "ROMMI_REDIS_URL", "ROMMI_workers": "ROMMI_WORKERS"}


def test_help_shows_the_default_that_is_in_force():
    assert "/srv/club," in succeeds("admin", "invite", "--help", DATA="/srv/club")
    assert "8123," in succeeds("serve", "--help", PORT="8123")
