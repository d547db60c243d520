"""The compose files, as Compose itself reads them."""

import json
import shutil
import subprocess

import pytest

from rommi.domain.audit import SigningKey
from rommi.server.settings import read_settings
from tests.deploy.shipped import DEPLOY

COMPOSE = DEPLOY.parent / "build/compose/bin/docker-compose"

pytestmark = pytest.mark.skipif(not COMPOSE.exists(), reason="Compose needs micromamba to install.")


@pytest.mark.parametrize(
    ("file", "parts"), [("compose.yaml", ["rommi"]), ("compose.scaled.yaml", ["api", "worker"])]
)
def test_only_the_proxy_is_public_and_rommi_takes_its_settings(tmp_path, file, parts):
    folder = shutil.copytree(DEPLOY / "containers", tmp_path / "containers")
    key = SigningKey.generate().to_text()
    (folder / ".env").write_text(f"DOMAIN=club.example\nPASSWORD=abc\nROMMI_SIGNING_KEY={key}\n")

    command = [COMPOSE, "--file", folder / file, "config", "--format", "json"]
    result = subprocess.run(command, capture_output=True, text=True)

    assert (result.returncode, result.stderr) == (0, "")
    services = json.loads(result.stdout)["services"]
    assert [name for name in services if "ports" in services[name]] == ["caddy"]
    for name in parts:
        settings = read_settings(services[name]["environment"])
        assert (settings.api.public_url, settings.misspelt) == ("https://club.example", {})
        assert settings.api.trusted_proxies == 1
