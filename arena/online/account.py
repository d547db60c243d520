"""A bot's account on a server, and the file in which its token is kept between runs."""

import fcntl
import os
import re
import secrets
from hashlib import sha256
from pathlib import Path
from typing import TextIO

from platformdirs import user_data_path

from rommi.client import ApiError, Client, Json
from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError

from ..runner.names import command_for, is_program


def default_name(bot: str) -> str:
    """The stem of the bot's file. For `exec:COMMAND`, that of its script, or else its program."""
    if not is_program(bot):
        return Path(bot).stem
    program, *arguments = command_for(bot)
    return Path(next(filter(os.path.isfile, arguments), program)).stem


def token_folder() -> Path:
    return user_data_path("rommi") / "tokens"


def open_token_file(url: str, name: str) -> TextIO:
    legible = re.sub(r"[^A-Za-z0-9.]+", "-", f"{url.partition('://')[2]} {name}")[:60]
    exact = sha256(ascii((url, name)).encode()).hexdigest()[:12]
    path = token_folder() / f"{legible}-{exact}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        return open(path, "a+", encoding="ascii", errors="ignore", opener=_open_private)
    except OSError as error:
        problem = f"Cannot keep a token in {printable(str(path))}: {error.strerror}."
        raise UserError(f"{problem} Give one with --token.") from None


def sign_in(client: Client, token: str) -> Json:
    client.token = token
    return client.get_me()


def tagged(name: str) -> str:
    """Many people call their file `bot.py`, and a built-in bot's own name is refused."""
    return f"{name[:50]}-{secrets.token_hex(2)}"


def sign_in_or_up(client: Client, name: str, new_name: str, invitation: str | None) -> Json:
    """`name` picks the token file, and `new_name` is for an account that has to be made.

    Refused tokens stay in the file, because they may belong to another server at this URL.
    """
    client.list_variants()  # Fail on a wrong address before creating the file.
    with open_token_file(client.url, name) as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # Or two first runs at once would make two accounts.
        file.seek(0)
        for token in reversed(file.read().split()):
            try:
                me = sign_in(client, token)
                return me if me["program"] else client.update_me(program=True)
            except ValueError:  # Not a token at all.
                continue
            except ApiError as refusal:
                if refusal.code != "unauthorized" or refusal.problem.get("banned"):
                    raise
        client.token = None
        if not invitation and client.get_server()["sign_up"] == "invite":
            raise UserError("Signing up on this server needs an --invitation.")
        token = client.create_player(new_name, program=True, invitation=invitation)["token"]
        file.write(f"\n{token}\n")
    return sign_in(client, token)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
