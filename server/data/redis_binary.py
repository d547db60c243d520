"""Finding a Redis to run. As a program it also installs one, for `make run` and `make test`."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from rommi.domain.store.redis_checks import OLDEST_VERSION
from rommi.domain.user_error import UserError

NAMES = ("redis-server", "valkey-server")
CHECKERS = ("redis-check-aof", "valkey-check-aof")
SYSTEM_INSTALLS = {
    "apt-get": "apt-get update && apt-get install -y redis-server",
    "brew": "brew install redis",
    "dnf": "dnf install -y valkey",
    "pacman": "pacman -S --noconfirm valkey",
    "apk": "apk add valkey",
}


def redis_binary() -> str:
    """From PATH, or else conda-forge's build in the user's cache, installed now if need be."""
    if binary := _usable_binary() or _from_conda_forge():
        return binary
    command = _system_install()
    advice = f"Install one: {command}" if command else "Install one, or set ROMMI_REDIS_URL."
    raise UserError(f"No {' or '.join(NAMES)} {OLDEST_VERSION}.0 or later is on PATH. {advice}")


def aof_checker() -> str:
    if checker := next(_installed(CHECKERS), None):
        return checker
    raise UserError(f"No {' or '.join(CHECKERS)} is on PATH. It comes with Redis's server.")


def _cache() -> Path:
    return user_cache_path("rommi") / "redis"


def _installed(names: tuple[str, ...]) -> Iterator[str]:
    folders = [*os.get_exec_path(), str(_cache() / "bin")]
    return filter(None, (shutil.which(name, path=folder) for folder in folders for name in names))


def _usable_binary() -> str | None:
    return next((path for path in _installed(NAMES) if _version(path) >= OLDEST_VERSION), None)


def _version(binary: str) -> int:
    try:
        result = subprocess.run([binary, "--version"], capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return 0
    return int(match[1]) if (match := re.search(r"v=(\d+)", result.stdout)) else 0


def _from_conda_forge() -> str | None:
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if tool is None:
        return None
    print(f"No Redis is on PATH. Installing conda-forge's into {_cache()} ...", file=sys.stderr)
    shutil.rmtree(_cache(), ignore_errors=True)  # An interrupted install may have left files.
    command = [tool, "create", "--yes", "--quiet", "--prefix", str(_cache())]
    command += [
        "--override-channels",
        "--channel",
        "conda-forge",
        f"redis-server>={OLDEST_VERSION}",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(
            f"That failed: {(done.stderr.strip().splitlines() or ['no reason'])[-1]}",
            file=sys.stderr,
        )
    return _usable_binary()


def _system_install() -> str | None:
    for tool, command in SYSTEM_INSTALLS.items():
        if shutil.which(tool):
            no_sudo = tool == "brew" or os.geteuid() == 0
            return command if no_sudo else f"sudo {command.replace('&& ', '&& sudo ')}"
    return None


def _install() -> str:
    if not (_usable_binary() or _from_conda_forge()) and (command := _system_install()):
        print(f"Installing Redis: {command}", file=sys.stderr)
        subprocess.run(command, shell=True)
    return redis_binary()


if __name__ == "__main__":
    try:
        _install()
    except UserError as problem:
        sys.exit(str(problem))
