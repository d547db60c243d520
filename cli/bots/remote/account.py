"""A bot's account on a server, and the file in which its token is kept between runs."""

import os
import re
import shlex
from hashlib import sha256
from pathlib import Path

import click
from platformdirs import user_data_path

from rommi.client import ApiError, Client, Json

from ...terminal.plain_text import printable


def default_name(bot: str) -> str:
    """The stem of the bot's file. For `exec:COMMAND`, that of its script, or else its program."""
    if not bot.lower().startswith("exec:"):
        return Path(bot).stem
    words = shlex.split(bot[len("exec:") :])
    files = [word for word in words[1:] if os.path.isfile(word)]  # noqa: PTH113
    return Path(files[0] if files else words[0]).stem


def token_file(url: str, name: str) -> Path:
    legible = re.sub(r"[^A-Za-z0-9.]+", "-", f"{url.partition('://')[2]} {name}")[:60]
    exact = sha256(ascii((url, name)).encode()).hexdigest()[:12]
    return user_data_path("rommi") / "tokens" / f"{legible}-{exact}"


def sign_in(client: Client, token: str) -> Json:
    client.token = token
    return client.get_me()


def sign_in_or_up(client: Client, name: str) -> Json:
    """Refused tokens stay in the file, because they may belong to another server at this URL."""
    path = token_file(client.url, name)
    client.list_variants()  # Fail on a wrong address before creating the file.
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        file = open(path, "a+", encoding="ascii", errors="ignore", opener=_open_private)  # noqa: SIM115
    except OSError as error:
        problem = f"Cannot keep a token in {printable(str(path))}: {error.strerror}."
        raise click.ClickException(f"{problem} Give one with --token.") from None
    with file:
        file.seek(0)
        for token in reversed(file.read().split()):
            try:
                return sign_in(client, token)
            except ValueError:  # Not a token at all.
                continue
            except ApiError as refusal:
                if refusal.code != "unauthorized":
                    raise
        client.token = None
        token = client.create_player(name)["token"]
        file.write(f"\n{token}\n")
    return sign_in(client, token)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
