"""A bot's account on a server, and the file in which its token is kept between runs."""

import os
import re
from hashlib import sha256
from pathlib import Path

import click
from platformdirs import user_data_path

from rommi.domain.game import Json

from ...terminal.plain_text import printable
from .http_session import HttpSession, Problem


def token_file(url: str, name: str) -> Path:
    legible = re.sub(r"[^A-Za-z0-9.]+", "-", f"{url.partition('://')[2]} {name}")[:60]
    exact = sha256(ascii((url, name)).encode()).hexdigest()[:12]
    return user_data_path("rommi") / "tokens" / f"{legible}-{exact}"


def sign_in(connection: HttpSession, token: str) -> Json:
    connection.token = token
    return connection.get("/v1/players/me")


def sign_in_or_up(connection: HttpSession, name: str) -> Json:
    """Refused tokens stay in the file, because they may belong to another server at this URL."""
    path = token_file(connection.url, name)
    connection.get("/v1/variants")  # Fail on a wrong address before creating the file.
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
                return sign_in(connection, token)
            except Problem as refusal:
                if refusal.code != "unauthorized":
                    raise
        connection.token = None
        token = connection.post("/v1/players", {"name": name})["token"]
        file.write(f"\n{token}\n")
    return sign_in(connection, token)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
